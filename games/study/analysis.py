"""What the solver says of a position or a game, in the form that pages and commands show."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.rules.contract import Json
from games.rules.shepherds_and_wolf import ShepherdsAndWolf
from games.rules.shepherds_and_wolf.board import SHEPHERDS, WOLF, Move, Position
from games.rules.shepherds_and_wolf.game import STRIDES, State
from games.rules.shepherds_and_wolf.notation import (
    read_move,
    read_position,
    write_move,
    write_position,
)
from games.rules.shepherds_and_wolf.solver import best_moves, value_of, values_after, winning_moves

RULES = ShepherdsAndWolf()
SIDE_NAMES = {SHEPHERDS: "shepherds", WOLF: "wolf"}


def position_from(text: str, variant: str) -> Position:
    """No text is the start of a game."""
    stride = STRIDES[RULES.variant(variant).key]
    return read_position(text, stride) if text.strip() else Position(stride=stride)


def value_json(position: Position) -> dict[str, Json]:
    value = value_of(position)
    return {"winner": SIDE_NAMES[value.winner], "plies": value.plies}


def step_json(position: Position, move: Move | None = None) -> dict[str, Json]:
    """A position for a board, with the move that led to it. It gives nothing away."""
    return {
        "position": write_position(position),
        "move": move and write_move(move),
        "turn": position.to_move,
        "view": RULES.view(State(position, move), position.to_move),
    }


def analyse(position: Position, is_evaluated: bool = True) -> dict[str, Json]:
    moves = position.moves
    if not is_evaluated:
        return {"moves": [step_json(position.after(move), move) for move in moves]}
    values = values_after(position)
    ranked = sorted(moves, key=lambda move: -values[move].worth_to(position.to_move))
    return value_json(position) | {
        "moves": [step_json(position.after(m), m) | value_json(position.after(m)) for m in ranked]
    }


def best_line(position: Position) -> list[dict[str, Json]]:
    line = []
    while moves := best_moves(position):
        position = position.after(moves[0])
        line.append(step_json(position, moves[0]))
    return line


@dataclass(frozen=True)
class Judged:
    before: Position
    move: Move
    # Those that keep a win, or in a lost position hold out longest.
    good: list[Move]

    @property
    def mattered(self) -> bool:
        return len(self.good) < len(self.before.moves)

    @property
    def threw_win_away(self) -> bool:
        return self.move not in self.good and value_of(self.before).winner == self.before.to_move


def judge(start: Position, written: Iterable[str]) -> list[Judged]:
    judged, position = [], start
    for move in map(read_move, written):
        judged.append(Judged(position, move, winning_moves(position) or best_moves(position)))
        position = position.after(move)
    return judged


def accuracy(judged: Iterable[Judged], side: int) -> tuple[int, int]:
    """Good moves, and moves that mattered."""
    counted = [each for each in judged if each.before.to_move == side and each.mattered]
    return sum(each.move in each.good for each in counted), len(counted)

"""Positions in which only one move wins."""

from random import Random

from games.bots.shepherds_and_wolf import hardest_to_answer
from games.rules.contract import Json
from games.rules.errors import Refused
from games.rules.shepherds_and_wolf.board import WOLF, Move, Position
from games.rules.shepherds_and_wolf.drawn_starts import draw_start_with_one_answer
from games.rules.shepherds_and_wolf.notation import write_position
from games.rules.shepherds_and_wolf.solver import best_moves, value_of, winning_moves
from games.rules.words import gettext as _
from games.study.analysis import step_json

# A win on the spot is no puzzle, and neither is a choice of two.
FEWEST_PLIES, FEWEST_MOVES = 3, 3
# Five games in six have no puzzle for the wolf, so the search needs an end.
MOST_GAMES = 10


def is_puzzle(position: Position) -> bool:
    is_narrow = len(position.moves) >= FEWEST_MOVES and len(winning_moves(position)) == 1
    return is_narrow and position.wolf is not None and value_of(position).plies >= FEWEST_PLIES


def draw_puzzle(stride: int, chance: Random) -> Position:
    """From a game of random moves. The side is drawn first, or the shepherds would have most."""
    for_wolf = chance.random() < 0.35
    for _game in range(MOST_GAMES):
        position, found = Position(stride=stride), []
        while position.moves:
            if (position.to_move == WOLF) == for_wolf and is_puzzle(position):
                found.append(position)
            # Mostly sound, so that it looks like a game that people played.
            sound = winning_moves(position) if chance.random() < 0.8 else []
            position = position.after(chance.choice(sound or position.moves))
        if found:
            return chance.choice(found)
    return draw_start_with_one_answer(stride, chance)


def answer(position: Position, move: Move) -> dict[str, Json]:
    """Whether a move wins, the reply to it, and whether only one move wins again after that."""
    if len(winning_moves(position)) != 1:
        raise Refused(_("That position is no puzzle: it does not have exactly one winning move."))
    position.check(move)
    after, is_right = position.after(move), move in winning_moves(position)
    steps, goes_on = [step_json(after, move)], False
    if after.moves:
        seeded = Random(write_position(after))
        reply = hardest_to_answer(after, seeded) if is_right else best_moves(after)[0]
        steps.append(step_json(after.after(reply), reply))
        goes_on = is_right and is_puzzle(after.after(reply))
    return {"is_right": is_right, "goes_on": goes_on, "steps": steps}

"""Four strengths of play. The weaker ones see only so far, and beyond that go by rules of thumb."""

from dataclasses import dataclass
from random import Random
from statistics import fmean

from games.bots.contract import Sight
from games.rules.shepherds_and_wolf.board import WOLF, Move, Position
from games.rules.shepherds_and_wolf.game import STRIDES
from games.rules.shepherds_and_wolf.notation import SQUARES, write_move
from games.rules.shepherds_and_wolf.solver import best_moves, value_of, values_after

# How many of the opponent's turns count towards a line being hard to answer.
TEST_LENGTH = 2


@dataclass(frozen=True)
class Player:
    # A win or loss further off than this many plies is invisible to it.
    foresight: int
    # How far its rules of thumb are blurred.
    whim: float
    # How often it looks only one ply ahead, as a person does in a careless moment.
    lapses: float = 0

    def __call__(self, sight: Sight, chance: Random) -> str | None:
        view = sight.view
        if not view["legal"]:
            return None
        shepherds = frozenset(SQUARES[name] for name in view["shepherds"])
        position = Position(
            shepherds, SQUARES.get(view["wolf"]), sight.seat, STRIDES[sight.variant]
        )
        return write_move(self.choose(position, chance))

    def choose(self, position: Position, chance: Random) -> Move:
        side, values = position.to_move, values_after(position)
        foresight = 1 if chance.random() < self.lapses else self.foresight
        seen = {move: value for move, value in values.items() if value.plies < foresight}
        if any(value.winner == side for value in seen.values()):
            return chance.choice(best_moves(position))
        if unclear := [move for move in values if move not in seen]:
            return max(
                unclear, key=lambda m: _looks(position.after(m), side) + chance.gauss(0, self.whim)
            )
        return hardest_to_answer(position, chance)


def hardest_to_answer(position: Position, chance: Random) -> Move:
    """For a side that is lost: where the fewest replies keep the win, and then the longest way."""
    moves = chance.sample(position.moves, len(position.moves))

    def ease(move: Move) -> tuple[float, int]:
        after = position.after(move)
        return round(_ease(after, TEST_LENGTH), 2), -value_of(after).plies

    return min(moves, key=ease)


def _ease(position: Position, turns: int) -> float:
    """The chance that the side to move keeps its win for some turns by moving at random."""
    if value_of(position).winner != position.to_move:
        return 0
    if turns == 0:
        return 1
    # Nobody misses a win on the spot.
    if value_of(position).plies == 1:
        return 1
    after = [position.after(move) for move in position.moves]
    return fmean(
        min(_ease(each.after(reply), turns - 1) for reply in each.moves) if each.moves else 0
        for each in after
    )


def _looks(position: Position, side: int) -> float:
    """A wolf wants to be near a fold that it can reach. Shepherds want a level, even line."""
    assert position.wolf is not None
    if side == WOLF:
        return 2 * position.reaches_fold_from(position.wolf) - position.wolf // 8 / 2
    ranks = [square // 8 for square in position.shepherds]
    lanes = {square % 8 // 2 for square in position.shepherds}
    return len(lanes) - (max(ranks) - min(ranks))


BEGINNER = Player(foresight=1, whim=3)
CASUAL = Player(foresight=4, whim=1, lapses=0.2)
STRONG = Player(foresight=10, whim=0.5, lapses=0.1)
PERFECT = Player(foresight=100, whim=0)

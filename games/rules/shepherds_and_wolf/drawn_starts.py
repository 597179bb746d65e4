"""Starting positions that are won for the shepherds, but only with their eyes open."""

from dataclasses import replace
from functools import cache
from random import Random

from games.rules.shepherds_and_wolf.board import BACKWARD, FOLD, SHEPHERDS, WOLF, Position, paths
from games.rules.shepherds_and_wolf.solver import narrow_wins, position_at, winning_moves

# How many shepherds' moves into the game a start may lie.
DEPTHS = range(2, 13)
MOST_WINNING_MOVES = 2


def draw_start(stride: int, chance: Random) -> Position:
    candidates = narrow_wins(stride, MOST_WINNING_MOVES, DEPTHS)
    while not _is_fit(index := int(candidates[chance.randrange(len(candidates))]), stride):
        pass
    return position_at(index, stride)


@cache
def _is_fit(index: int, stride: int) -> bool:
    position = position_at(index, stride)
    return not can_be_won_blind(position) and can_arise(position)


def can_arise(position: Position) -> bool:
    """Whether some game leads here, for a position with the shepherds to move."""
    shepherds, wolf = position.shepherds, position.wolf
    assert wolf is not None
    if wolf in FOLD or shepherds == set(FOLD):
        return wolf not in FOLD
    # The wolf's moves run both ways, so it came from a square that it could now go to.
    return any(
        can_arise(replace(position, shepherds=shepherds - {square} | {behind}, wolf=run.target))
        for run in replace(position, to_move=WOLF).moves
        for square in shepherds
        for (behind,) in paths(square, BACKWARD, 1)
        if behind not in shepherds and behind != run.target
    )


def can_be_won_blind(start: Position) -> bool:
    """Whether one fixed sequence of shepherds' moves wins, whatever the wolf does."""

    @cache
    def wins(possible: frozenset[Position]) -> bool:
        if not possible:
            return True
        for move in set.intersection(*(set(winning_moves(each)) for each in possible)):
            moved = [each.after(move) for each in possible]
            if wins(frozenset(each.after(reply) for each in moved for reply in each.moves)):
                return True
        return False

    return start.to_move == SHEPHERDS and wins(frozenset([start]))

"""Starting positions that are won for the shepherds, but only with their eyes open."""

from enum import Enum
from functools import cache
from itertools import permutations
from random import Random

import numpy as np

from games.rules.shepherds_and_wolf.board import SHEPHERDS, Position
from games.rules.shepherds_and_wolf.solver import (
    chances_to_hold,
    count_winning_steps,
    index_of,
    narrow_wins,
    position_at,
)
from games.rules.shepherds_and_wolf.wolf_sets import Numbers, arising, won_blind

# How many shepherds' moves into the game a start may lie.
DEPTHS = range(2, 13)
MOST_WINNING_MOVES = 2


class Level(Enum):
    """Its part of the fit starts, with the hardest to hold first."""

    HARD = 0.0, 0.15
    MEDIUM = 0.15, 0.6
    EASY = 0.6, 1.0


def draw_start(stride: int, chance: Random, level: Level | None = None) -> Position:
    """One pick from a list, with no search, because a match draws under its lock."""
    return _pick(starts_of(stride, level) if level else fit_starts(stride), stride, chance)


def starts_of(stride: int, level: Level) -> Numbers:
    starts = _hardest_first(stride)
    first, last = (round(share * len(starts)) for share in level.value)
    return starts[first:last]


@cache
def _hardest_first(stride: int) -> Numbers:
    starts = fit_starts(stride)
    return starts[np.argsort(chances_to_hold(stride)[starts], kind="stable")]


def may_follow(position: Position, start: Position) -> bool:
    """Whether the shepherds could have walked here from there. The wolf can get anywhere."""
    return any(
        all(
            abs(to % 8 - at % 8) <= to // 8 - at // 8
            for at, to in zip(start.shepherds, order, strict=True)
        )
        for order in permutations(position.shepherds)
    )


def draw_start_with_one_answer(stride: int, chance: Random) -> Position:
    starts = fit_starts(stride)
    return _pick(starts[count_winning_steps(stride, starts) == 1], stride, chance)


@cache
def fit_starts(stride: int) -> Numbers:
    """Every position that can be drawn, for `position_at`."""
    narrow = narrow_wins(stride, MOST_WINNING_MOVES, DEPTHS)
    return narrow[arising(stride, narrow) & ~won_blind(stride, narrow)]


def can_arise(position: Position) -> bool:
    """Whether some game leads here, for a position with the shepherds to move."""
    return bool(arising(position.stride, np.array([index_of(position)]))[0])


def can_be_won_blind(start: Position) -> bool:
    """Whether one fixed sequence of shepherds' moves wins, whatever the wolf does."""
    if start.to_move != SHEPHERDS:
        return False
    return bool(won_blind(start.stride, np.array([index_of(start)]))[0])


def _pick(starts: Numbers, stride: int, chance: Random) -> Position:
    return position_at(int(starts[chance.randrange(len(starts))]), stride)

"""Searches that follow every square the wolf could be on at once, as the bits of one number.

Like the solver, they take one layer of formations at a time, so their work has a fixed bound.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from games.rules.shepherds_and_wolf.board import DARK_SQUARES, DIAGONALS, FOLD, WOLF, paths
from games.rules.shepherds_and_wolf.solver import SQUARES, all_formations, solve

Numbers = NDArray[np.int64]


def arising(stride: int, indexes: Numbers) -> NDArray[np.bool_]:
    """Whether some game leads to each of these positions, with the shepherds to move."""
    rows, wolves = np.divmod(indexes, SQUARES)
    return _reachable(stride)[rows] >> wolves & 1 == 1


def won_blind(stride: int, indexes: Numbers) -> NDArray[np.bool_]:
    """Whether one fixed sequence of shepherds' moves wins each, whatever the wolf does."""
    formations, losing = all_formations(), _as_sets(solve(stride)[WOLF] > 0)
    rows, wolves = np.divmod(indexes, SQUARES)
    starts, depths = _state(rows, 1 << wolves), formations.layers[rows]
    # Forwards, through every step that wins wherever the wolf may be.
    layers, ahead = [], starts[:0]
    for depth in range(int(formations.layers.max()) + 1):
        states = np.union1d(ahead, starts[depths == depth])
        rows, wolves = np.divmod(states, 1 << SQUARES)
        steps = formations.steps[rows]
        sources, columns = np.nonzero(wolves[:, None] & ~losing[steps] == 0)
        stepped = steps[sources, columns]
        fled = _after_a_run(stride, stepped, wolves[sources])
        ahead = _state(stepped, fled)[fled != 0]
        layers.append((states, sources[fled == 0], sources[fled != 0], ahead))
    # Backwards, from the steps that left it nowhere to be.
    won = [starts[:0]]
    for states, trapping, going_on, ahead in reversed(layers):
        won.append(states[np.union1d(trapping, going_on[np.isin(ahead, won[-1])])])
    return np.isin(starts, np.concatenate(won))


@cache
def _reachable(stride: int) -> Numbers:
    """For each formation, where the wolf can stand in a game that is not over."""
    formations, in_play = all_formations(), _set_of(DARK_SQUARES) & ~_set_of(FOLD)
    # The extra row is where a step that cannot be made leads.
    wolves = np.zeros(len(formations.layers) + 1, dtype=np.int64)
    wolves[0] = in_play
    for depth in range(int(formations.layers.max()) + 1):
        rows = np.flatnonzero(formations.layers == depth)
        if depth:
            not_stepped_on = wolves[rows] & ~_as_sets(formations.taken[rows])
            wolves[rows] = _after_a_run(stride, rows, not_stepped_on) & in_play
        steps = formations.steps[rows]
        np.bitwise_or.at(wolves, steps.ravel(), wolves[rows].repeat(steps.shape[1]))
    return wolves


def _after_a_run(stride: int, rows: Numbers, wolves: Numbers) -> Numbers:
    vacant, reached = ~_as_sets(all_formations().taken[rows]), np.zeros_like(wolves)
    for shifts, origins in _runs(stride).items():
        running = wolves & origins
        for shift in shifts:
            running = (running << shift if shift > 0 else running >> -shift) & vacant
        reached |= running
    return reached


@cache
def _runs(stride: int) -> dict[tuple[int, ...], int]:
    """How far each square of a run shifts the wolf's bit, and where such a run can begin."""
    origins: dict[tuple[int, ...], int] = defaultdict(int)
    for origin in DARK_SQUARES:
        for path in paths(origin, DIAGONALS, stride):
            shifts = tuple(to // 2 - at // 2 for at, to in pairwise((origin, *path)))
            origins[shifts] |= _set_of([origin])
    return origins


def _state(rows: Numbers, wolves: Numbers) -> Numbers:
    return rows << SQUARES | wolves


def _set_of(squares: Iterable[int]) -> int:
    return sum(1 << square // 2 for square in squares)


def _as_sets(table: NDArray[np.bool_]) -> Numbers:
    return np.packbits(table, axis=1, bitorder="little").view("<u4")[:, 0].astype(np.int64)

"""The exact value of every position.

Shepherds only go forward, so the sum of their ranks rises with each of their moves. Positions are
solved in layers of that sum, from the last to the first, each in a few array operations.
"""

from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules.shepherds_and_wolf.board import (
    DARK_SQUARES,
    DIAGONALS,
    FOLD,
    FORWARD,
    SHEPHERDS,
    WOLF,
    Move,
    Position,
    paths,
)

# A score is WON less the plies still to play, and negative where the wolf wins.
WON = 100
NO_MOVE = 127
MANY_MOVES, LONG_WIN = 5, 9
# Here a square is its place among the dark squares, which is its number halved.
SQUARES = len(DARK_SQUARES)
CHOOSE = np.array([[comb(square, count) for square in range(SQUARES)] for count in range(1, 5)])

Scores = NDArray[np.int8]


class Value(NamedTuple):
    winner: int
    # With the winner hurrying and the loser delaying.
    plies: int

    def worth_to(self, side: int) -> int:
        return (WON - self.plies) * (1 if self.winner == side else -1)


def value_of(position: Position) -> Value:
    """
    >>> value_of(Position(wolf=50, to_move=SHEPHERDS))
    Value(winner=1, plies=15)
    """
    if position.wolf is None:
        best = max(values_after(position).values(), key=lambda each: each.worth_to(WOLF))
        return Value(best.winner, best.plies + 1)
    score = solve(position.stride)[position.to_move].item(index_of(position))
    return Value(SHEPHERDS if score > 0 else WOLF, WON - abs(score))


def values_after(position: Position) -> dict[Move, Value]:
    return {move: value_of(position.after(move)) for move in position.moves}


def best_moves(position: Position) -> list[Move]:
    worths = {m: value.worth_to(position.to_move) for m, value in values_after(position).items()}
    return [move for move, worth in worths.items() if worth == max(worths.values())]


def winning_moves(position: Position) -> list[Move]:
    return [m for m, value in values_after(position).items() if value.winner == position.to_move]


@cache
def solve(stride: int) -> dict[int, Scores]:
    """By side to move: a score for each formation of the shepherds and each square of the wolf."""
    formations, taken, steps, layers = all_formations()
    runs = _runs(stride)
    shepherds = np.empty(taken.shape, dtype=np.int8)
    # The extra row is where a step that cannot be made leads.
    wolf = np.full((len(formations) + 1, SQUARES), -NO_MOVE, dtype=np.int8)
    for layer in range(int(layers.max()), -1, -1):
        rows = np.flatnonzero(layers == layer)
        here = _one_ply_earlier(wolf[steps[rows]].max(axis=1))
        here[:, : len(FOLD)] = -WON
        shepherds[rows] = here
        best, blocked = np.full_like(here, NO_MOVE), taken[rows]
        for origins, first, last in runs:
            reached = np.where(blocked[:, first] | blocked[:, last], NO_MOVE, here[:, last])
            best[:, origins] = np.minimum(best[:, origins], reached)
        # So that no shepherd steps onto the wolf.
        wolf[rows] = np.where(blocked, -NO_MOVE, _one_ply_earlier(best))
    return {SHEPHERDS: shepherds, WOLF: wolf}


@cache
def narrow_wins(stride: int, most_winning: int, depths: range) -> NDArray[np.int64]:
    """Long wins for the shepherds in which few of many moves will do, for `position_at`."""
    _formations, taken, steps, layers = all_formations()
    rows, scores = np.flatnonzero(np.isin(layers, depths)), solve(stride)
    after, now = scores[WOLF][steps[rows]], scores[SHEPHERDS][rows]
    is_narrow = ((after > 0).sum(axis=1) <= most_winning) & (
        (after != -NO_MOVE).sum(axis=1) >= MANY_MOVES
    )
    found, wolves = np.nonzero(is_narrow & ~taken[rows] & (now > 0) & (now <= WON - LONG_WIN))
    return rows[found] * SQUARES + wolves


def chances_to_hold(stride: int) -> NDArray[np.float32]:
    """For `index_of`: how likely fallible shepherds are to win against the most testing wolf.

    They choose at random, but a losing move tempts them less the sooner it loses.
    """
    formations, taken, steps, layers = all_formations()
    scores, runs = solve(stride)[WOLF], _runs(stride)
    shepherds = np.zeros(taken.shape, dtype=np.float32)
    wolf = np.zeros((len(formations) + 1, SQUARES), dtype=np.float32)
    for layer in range(int(layers.max()), -1, -1):
        rows = np.flatnonzero(layers == layer)
        after = scores[steps[rows]].astype(np.float32)
        appeal = np.clip((WON + after) / LONG_WIN, 0, 1).sum(axis=1)
        here = ((after > 0) * wolf[steps[rows]]).sum(axis=1) / np.maximum(appeal, 1)
        shepherds[rows], least, blocked = here, np.ones_like(here), taken[rows]
        for origins, first, last in runs:
            reached = np.where(blocked[:, first] | blocked[:, last], 1, here[:, last])
            least[:, origins] = np.minimum(least[:, origins], reached)
        wolf[rows] = least
    return shepherds.ravel()


def count_winning_steps(stride: int, indexes: NDArray[np.int64]) -> NDArray[np.int64]:
    rows, wolves = np.divmod(indexes, SQUARES)
    return (solve(stride)[WOLF][all_formations().steps[rows], wolves[:, None]] > 0).sum(axis=1)


def index_of(position: Position) -> int:
    assert position.wolf is not None
    row = sum(comb(each // 2, n) for n, each in enumerate(sorted(position.shepherds), start=1))
    return row * SQUARES + position.wolf // 2


def position_at(index: int, stride: int) -> Position:
    row, wolf = divmod(index, SQUARES)
    shepherds = frozenset(DARK_SQUARES[each] for each in all_formations().squares[row])
    return Position(shepherds, DARK_SQUARES[wolf], SHEPHERDS, stride)


class Formations(NamedTuple):
    """Every way to stand four shepherds, each in the row that `_row_of` gives it."""

    squares: NDArray[np.int8]
    taken: NDArray[np.bool_]
    steps: NDArray[np.int64]
    # How many moves the shepherds have made.
    layers: NDArray[np.int64]


@cache
def all_formations() -> Formations:
    unordered = np.array(list(combinations(range(SQUARES), 4)), dtype=np.int8)
    squares = unordered[np.argsort(_row_of(unordered))]
    taken = np.zeros((len(squares), SQUARES), dtype=bool)
    np.put_along_axis(taken, squares, True, axis=1)
    return Formations(squares, taken, _steps(squares, taken), (squares // 4).sum(axis=1))


def _row_of(formations: NDArray[np.int8]) -> NDArray[np.int64]:
    return CHOOSE[range(4), formations].sum(axis=1)


def _one_ply_earlier(best: Scores) -> Scores:
    """A side with no move has lost already."""
    return np.where(abs(best) == NO_MOVE, np.sign(best) * WON, best - np.sign(best))


def _steps(formations: NDArray[np.int8], taken: NDArray[np.bool_]) -> NDArray[np.int64]:
    """For each formation, the rows that its eight possible steps lead to."""
    columns = []
    for direction in FORWARD:
        found = (paths(square, (direction,), 1) for square in DARK_SQUARES)
        # A step off the board stays put, and so finds its square taken.
        ahead = np.array([each[0][0] // 2 if each else at for at, each in enumerate(found)])
        for piece in range(4):
            moved = formations.copy()
            moved[:, piece] = ahead[formations[:, piece]]
            is_blocked = taken[np.arange(len(moved)), moved[:, piece]]
            columns.append(np.where(is_blocked, len(moved), _row_of(np.sort(moved, axis=1))))
    return np.stack(columns, axis=1)


def _runs(stride: int) -> list[NDArray[np.int64]]:
    """For each direction: the wolf's origins, the first square that it crosses, and the last."""
    return [
        np.array(
            [
                (origin, path[0], path[-1])
                for origin in DARK_SQUARES
                for path in paths(origin, (direction,), stride)
            ]
        ).T
        // 2
        for direction in DIAGONALS
    ]

"""Promotion and relegation. Divisions are listed from the top, each in its final order."""

from collections.abc import Sequence, Set
from itertools import accumulate, pairwise


def exchanges(sizes: Sequence[int], moves: int) -> list[int]:
    """How many cross each boundary. Nobody is both promoted and relegated."""
    return [min(moves, upper // 2, lower // 2) for upper, lower in pairwise(sizes)]


def next_groups(divisions: Sequence[Sequence[int]], moves: int, gone: Set[int]) -> list[list[int]]:
    """Those who have gone count as last. A place that is still empty goes to the next in line.

    >>> next_groups([[1, 2, 3, 4], [5, 6, 7, 8]], 1, set())
    [[1, 2, 3, 5], [4, 6, 7, 8]]
    >>> next_groups([[1, 2, 3, 4], [5, 6, 7, 8]], 1, {1, 2})
    [[3, 4, 5, 6], [7, 8]]
    """
    order = [each for group in divisions for each in sorted(group, key=gone.__contains__)]
    sizes = [len(each) for each in divisions]
    for line, count in zip(accumulate(sizes), exchanges(sizes, moves), strict=False):
        down, up = order[line - count : line], order[line : line + count]
        order[line - count : line + count] = up + down
    return cut_into([each for each in order if each not in gone], sizes)


def even_groups(order: Sequence[int], count: int) -> list[list[int]]:
    size, larger = divmod(len(order), count)
    return cut_into(order, [size + 1] * larger + [size] * (count - larger))


def cut_into(order: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    return [
        list(order[end - size : end]) for size, end in zip(sizes, accumulate(sizes), strict=True)
    ]

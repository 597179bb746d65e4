"""Seats neighbours in a given order, passing over those who should not meet."""

from collections.abc import Callable, Mapping, Sequence, Set
from itertools import combinations

from tournaments.pairing.matching import cheapest_matching
from tournaments.pairing.plans import Apart
from tournaments.pairing.tables import APART_COST, seat_tables
from tournaments.standings.cards import Card, Kind, Line

Pair = tuple[int, ...]


def pair_neighbours(
    order: Sequence[int], avoided: Mapping[int, Set[int]], apart: Apart
) -> list[Pair]:
    """Each takes the nearest below whom they may meet. A dead end is mended from the bottom up.

    >>> pair_neighbours([1, 2, 3, 4], {1: set(), 2: set(), 3: {4}, 4: {3}}, Apart())
    [(1, 3), (2, 4)]
    """

    def clash(one: int, other: int) -> int:
        return APART_COST * apart.forbids(one, other) + (other in avoided[one])

    pairs, waiting = list[Pair](), list(order)
    while waiting:
        first = waiting.pop(0)
        second = next((each for each in waiting if not clash(first, each)), waiting[0])
        waiting.remove(second)
        pairs.append((first, second))
    mended, undone = pairs, 1
    while undone < len(pairs) and any(clash(*pair) for pair in mended):
        undone += 1 + undone // 4
        players = sorted((each for pair in pairs[-undone:] for each in pair), key=order.index)
        mended = pairs[:-undone] + _closest(players, clash)
    return mended


def _closest(players: Sequence[int], clash: Callable[[int, int], int]) -> list[Pair]:
    size = len(players)
    costs = {
        (high, low): clash(players[high], players[low]) * size**3 + (low - high) ** 2
        for high, low in combinations(range(size), 2)
    }
    return [(players[high], players[low]) for high, low in cheapest_matching(size, costs) or ()]


def seat_neighbours(
    order: Sequence[int], avoided: Mapping[int, Set[int]], apart: Apart, usual: int
) -> list[Pair]:
    """At tables of three and four, as a Swiss would if places were points."""
    cards = [
        Card(number, (Line(Kind.PLAYED, -place, opponents=tuple(avoided[number])),))
        for place, number in enumerate(order)
    ]
    return seat_tables(cards, usual, apart)

"""Swiss seating at tables of three and four: no meeting twice if possible, then like scores."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, combinations, count, permutations

from tournaments.pairing.plans import Apart
from tournaments.standings.cards import Card, Kind

# How many tables away a player may be swapped to, at first.
REACH = 3
MAX_SEARCH_STEPS = 200_000
# Any number of repeats is better than seating together two who are kept apart.
APART_COST = 10_000

Clash = Callable[[int, int], int]


def table_sizes(players: int, usual: int) -> list[int]:
    """Threes take the place of byes.

    >>> table_sizes(5, 4), table_sizes(11, 4), table_sizes(13, 4), table_sizes(7, 3)
    ([3, 2], [4, 4, 3], [4, 3, 3, 3], [4, 3])
    """
    tables = (players + 1) // 3 if usual == 3 else -(-players // 4)
    size, larger = divmod(players, max(tables, 1))
    return [size + 1] * larger + [size] * (max(tables, 1) - larger)


def seat_in_rank_order(cards: Sequence[Card], usual: int) -> list[list[int]]:
    ranked = [card.number for card in sorted(cards, key=lambda card: (-card.points, card.number))]
    sizes = table_sizes(len(ranked), usual)
    return [ranked[end - size : end] for size, end in zip(sizes, accumulate(sizes), strict=True)]


def seat_tables(cards: Sequence[Card], usual: int, apart: Apart) -> list[tuple[int, ...]]:
    by_number = {card.number: card for card in cards}
    met = {card.number: Counter(card.met) for card in cards}

    def clash(one: int, other: int) -> int:
        # Squared, so that two pairs meet a second time before one pair meets a third.
        return APART_COST * apart.forbids(one, other) + met[one][other] ** 2

    def cost(table: Sequence[int]) -> tuple[int, float]:
        pairs = list(combinations(table, 2))
        gaps = sum((by_number[one].points - by_number[other].points) ** 2 for one, other in pairs)
        return sum(clash(*pair) for pair in pairs), gaps / len(table)

    is_first_round = not any(card.lines for card in cards)
    if is_first_round:
        tables = deal_evenly(sorted(by_number), table_sizes(len(cards), usual))
    else:
        tables = seat_in_rank_order(cards, usual)
    improve(tables, cost)
    if any(cost(table)[0] for table in tables):
        # Swaps can get stuck short of a seating that exists. Failing that, at least keep apart.
        for must_avoid in (clash, apart.forbids):
            found = _search(tables, must_avoid)
            if found:
                improve(found, cost)
                tables = min(tables, found, key=lambda each: sum(cost(table)[0] for table in each))
                break
    tables.sort(key=lambda table: -max(by_number[each].points for each in table))
    return [order_seats([by_number[each] for each in table]) for table in tables]


def deal_evenly(ranked: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    """To and fro across the tables, so that they are of like strength.

    >>> deal_evenly(range(1, 8), [4, 3])
    [[1, 4, 5, 7], [2, 3, 6]]
    """
    tables: list[list[int]] = [[] for _ in sizes]
    players = iter(ranked)
    for seat in range(max(sizes)):
        for index in range(len(sizes))[:: -1 if seat % 2 else 1]:
            if seat < sizes[index]:
                tables[index].append(next(players))
    return tables


def order_seats(cards: Sequence[Card]) -> tuple[int, ...]:
    """The first seat goes to whoever has had it least, and the others change seats if they can."""
    had = {card.number: Counter(line.seat for line in card.of_kind(Kind.PLAYED)) for card in cards}

    def staleness(order: tuple[int, ...]) -> tuple[int, int]:
        return had[order[0]][1], sum(had[each][seat] for seat, each in enumerate(order, start=1))

    return min(permutations(sorted(had)), key=staleness)


def improve(
    tables: list[list[int]],
    cost: Callable[[Sequence[int]], tuple[int, float]],
    is_thorough: bool = True,
) -> None:
    """Swap players between tables while that helps. To be thorough is to look far for a clash."""
    costs = [cost(table) for table in tables]

    def swap(here: int, there: int) -> bool:
        before = (costs[here][0] + costs[there][0], costs[here][1] + costs[there][1] - 1e-9)
        best = None
        for one, other in _exchanges(tables[here], tables[there]) if before > (0, 0) else ():
            first, second = cost(one), cost(other)
            if (total := (first[0] + second[0], first[1] + second[1])) < before:
                before, best = total, (one, other, first, second)
        if best:
            tables[here], tables[there], costs[here], costs[there] = best
        return best is not None

    reach = REACH
    while True:
        changed = False
        for here in range(len(tables)):
            span = reach if costs[here][0] else REACH
            for there in range(max(0, here - span), min(len(tables), here + span + 1)):
                if there > here or (there < here and costs[here][0]):
                    changed |= swap(here, there)
        if not changed:
            if (
                not is_thorough
                or reach >= len(tables)
                or not any(clashes for clashes, _spread in costs)
            ):
                return
            reach *= 2


def _exchanges(one: list[int], other: list[int]) -> Iterator[tuple[list[int], list[int]]]:
    for here, mover in enumerate(one):
        for there, comer in enumerate(other):
            yield (
                [*one[:here], comer, *one[here + 1 :]],
                [*other[:there], mover, *other[there + 1 :]],
            )


def _search(tables: list[list[int]], clash: Clash) -> list[list[int]] | None:
    """A seating with no clash at all, if a bounded search finds one."""
    steps = count()

    def fill(table: list[int], size: int, free: list[int]) -> Iterator[list[int]]:
        if len(table) == size:
            yield table
            return
        for index, player in enumerate(free):
            if next(steps) > MAX_SEARCH_STEPS:
                return
            if not any(clash(seated, player) for seated in table):
                yield from fill([*table, player], size, free[index + 1 :])

    def seat(waiting: list[int], sizes: Counter[int]) -> list[list[int]] | None:
        if not waiting:
            return []
        for size in sorted(sizes, reverse=True):
            for table in fill(waiting[:1], size, waiting[1:]):
                rest = seat(
                    [each for each in waiting if each not in table], sizes - Counter([size])
                )
                if rest is not None:
                    return [table, *rest]
        return None

    return seat([player for table in tables for player in table], Counter(map(len, tables)))

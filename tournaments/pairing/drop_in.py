"""Seats those who are free at a drop-in night.

Each aim outweighs all those after it: no pair that is kept apart; whoever has waited longest plays
first; not the last opponent; the fewest meetings; near in the standings; roles balanced.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

import rustworkx

from tournaments.pairing.lobby import Lobby, Waiter, is_online, just_played
from tournaments.pairing.tables import improve, order_seats, table_sizes

Table = Sequence[Waiter]
Allowed = Callable[[Table], bool]
# In a crowd, each looks first at this many who stand just below them.
NEIGHBOURS = 32
# A table is made from this many at the head of the queue.
HEAD_OF_QUEUE = 12


def pair_free(lobby: Lobby) -> list[tuple[int, ...]]:
    """Tables in seat order, the one with the longest wait first."""
    seat = _pairs if lobby.table_size == 2 else _larger_tables
    tables = seat(lobby, lobby.free, lobby.allows, None)
    if lobby.boards is not None and sum(not is_online(each) for each in tables) > lobby.boards:
        tables = seat(
            lobby, lobby.free, lambda t: lobby.allows(t) and not is_online(t), lobby.boards
        )
        others = [each for each in _unseated(lobby.free, tables) if each.can_be_online]
        tables += seat(lobby, others, lobby.allows, None)
    if lobby.is_gathering([each for each in tables if is_online(each)]):
        tables = [each for each in tables if not is_online(each)]
    tables.sort(key=lambda table: -max(each.waited for each in table))
    return [_in_seat_order(table, lobby) for table in tables]


def _unseated(queue: Sequence[Waiter], tables: Sequence[Table]) -> list[Waiter]:
    seated = {player for table in tables for player in table}
    return [each for each in queue if each not in seated]


def _in_seat_order(table: Table, lobby: Lobby) -> tuple[int, ...]:
    if lobby.table_size > 2:
        return order_seats([each.card for each in table])
    return tuple(each.number for each in sorted(table, key=lambda each: -each.due))


def _pairs(
    lobby: Lobby, queue: Sequence[Waiter], allowed: Allowed, most: int | None
) -> list[Table]:
    """With a limit, from the shortest head of the queue that reaches it."""
    size = len(queue) if most is None else 2 * most
    while True:
        pairs = _matching(queue[:size], allowed)
        if size >= len(queue) or len(pairs) == most:
            return pairs
        # One more player can give at most one more pair.
        size += (most or 0) - len(pairs)


def _matching(players: Sequence[Waiter], allowed: Allowed, reach: int = NEIGHBOURS) -> list[Table]:
    ranked = sorted(players, key=lambda each: -each.points)
    claims = {wait: claim for claim, wait in enumerate(sorted({each.waited for each in players}))}
    faults = {
        (high, low): _faults(one, ranked[low], claims)
        for high, one in enumerate(ranked)
        for low in range(high + 1, min(len(ranked), high + 1 + reach))
        if allowed((one, ranked[low]))
    }
    costs = dict.fromkeys(faults, 0)
    for column in zip(*faults.values(), strict=True):
        base = max(column) * (len(players) // 2) + 1
        costs = {
            pair: cost * base + n for (pair, cost), n in zip(costs.items(), column, strict=True)
        }
    graph, ceiling = rustworkx.PyGraph(), max(costs.values(), default=0) + 1
    graph.add_nodes_from(ranked)
    graph.add_edges_from([(*pair, ceiling - cost) for pair, cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    if reach < len(players) and 2 * len(matched) < len(players) - 1:
        return _matching(players, allowed, 4 * reach)
    return [[ranked[at] for at in pair] for pair in sorted(map(sorted, matched))]


def _faults(one: Waiter, other: Waiter, claims: dict[float, int]) -> tuple[int, ...]:
    return (
        2 * len(claims) - claims[one.waited] - claims[other.waited],
        just_played((one, other)),
        one.meetings[other.number],
        round(2 * (one.points - other.points)) ** 2,
        min(abs(one.due), abs(other.due)) if one.due * other.due > 0 else 0,
    )


def _larger_tables(
    lobby: Lobby, queue: Sequence[Waiter], allowed: Allowed, most: int | None
) -> list[Table]:
    """The queue settles who plays, and swaps between their tables settle with whom."""
    tables, waiting = list[Table](), list(queue)
    while len(waiting) > 1 and len(tables) != most:
        # With boards to spare a smaller table is better than leaving someone out.
        left = len(waiting) if most is None else min(len(waiting), 4 * (most - len(tables)))
        table = next(filter(allowed, _tables_for_first(waiting, left, lobby.table_size)), None)
        tables += [table] if table else []
        waiting = _unseated(waiting, [table or waiting[:1]])
    players = {each.number: each for table in tables for each in table}

    def cost(numbers: Sequence[int]) -> tuple[int, float]:
        table = [players[each] for each in numbers]
        pairs = list(combinations(table, 2))
        lately = sum(just_played(pair) for pair in pairs)
        meetings = sum(one.meetings[other.number] for one, other in pairs)
        gaps = sum((one.points - other.points) ** 2 for one, other in pairs)
        return (not allowed(table)) * 10**9 + lately * 10**4 + meetings, gaps

    tables.sort(key=lambda table: -sum(each.points for each in table) / len(table))
    improve(
        numbered := [[each.number for each in table] for table in tables], cost, is_thorough=False
    )
    return [[players[each] for each in table] for table in numbered]


def _tables_for_first(waiting: Sequence[Waiter], left: int, usual: int) -> Iterator[Table]:
    ideal = 4 if left == 5 else table_sizes(left, usual)[0]
    for size in dict.fromkeys((ideal, 3, 4, 2)):
        for others in combinations(waiting[1:HEAD_OF_QUEUE], size - 1):
            yield (waiting[0], *others)

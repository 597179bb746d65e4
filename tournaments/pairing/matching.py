"""The cheapest way to pair everyone off, and whether it leaves later rounds a way too."""

import heapq
from collections.abc import Iterator, Mapping
from itertools import count

import rustworkx

Pair = tuple[int, int]
Costs = Mapping[Pair, int]

# Looking ahead is exponential in the worst case, so both searches are bounded.
MAX_ALTERNATIVES = 60
MAX_SEARCH_STEPS = 20_000


def cheapest_matching(size: int, costs: Costs) -> list[Pair] | None:
    """Pair off the nodes 0 to size - 1 at the least cost. Pairs are written lower node first."""
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    ceiling = max(costs.values(), default=0) + 1
    graph.add_edges_from([(low, high, ceiling - cost) for (low, high), cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    pairs = sorted((min(pair), max(pair)) for pair in matched)
    return pairs if 2 * len(pairs) == size else None


def matchings_by_cost(size: int, costs: Costs) -> Iterator[list[Pair]]:
    """The cheapest matchings in order. Each is found by banning one pair of an earlier one."""
    queue: list[tuple[int, list[Pair], int, frozenset[Pair]]] = []
    tickets = count()
    seen = set()

    def consider(banned: frozenset[Pair]) -> None:
        allowed = {pair: cost for pair, cost in costs.items() if pair not in banned}
        if pairs := cheapest_matching(size, allowed):
            heapq.heappush(
                queue, (sum(costs[pair] for pair in pairs), pairs, next(tickets), banned)
            )

    consider(frozenset())
    for _ in range(MAX_ALTERNATIVES):
        if not queue:
            return
        _cost, pairs, _ticket, banned = heapq.heappop(queue)
        if tuple(pairs) not in seen:
            seen.add(tuple(pairs))
            yield pairs
        for pair in pairs:
            consider(banned | {pair})


def is_dead_end(size: int, unplayed: set[Pair], rounds: int) -> bool:
    """True when `rounds` more full rounds provably cannot be made of the unplayed pairs."""
    unused = set(unplayed)
    everyone = tuple(range(size))
    steps = count()

    def fill(waiting: tuple[int, ...], rounds_left: int) -> bool:
        if rounds_left == 0 or next(steps) > MAX_SEARCH_STEPS:
            return True
        if not waiting:
            return fill(everyone, rounds_left - 1)
        for other in waiting[1:]:
            pair = (waiting[0], other)
            if pair in unused:
                unused.remove(pair)
                if fill(tuple(node for node in waiting if node not in pair), rounds_left):
                    return True
                unused.add(pair)
        return False

    return not fill(everyone, rounds)

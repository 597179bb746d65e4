"""Swiss pairing for two-player matches, as one weighted matching.

Each aim outweighs all those after it:

1. no breach: nobody meets a player they are kept apart from or have met, or has a second bye;
2. the bye goes to someone who has had the fewest free wins, then missed the fewest rounds;
3. like scores meet, and the bye goes to the lowest score;
4. both players get the leg-one role that they are due;
5. the top half of a score group meets the bottom half, in order.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, compress, groupby

from tournaments.pairing.matching import Pair, cheapest_matching, is_dead_end, matchings_by_cost
from tournaments.pairing.plans import Apart, Breach
from tournaments.standings.cards import Card, Kind

# Dead ends need more rounds than half the field, which only small events have.
MAX_FIELD_FOR_LOOKAHEAD = 16
# Larger fields start from the opponents within REACH places of the intended one.
MAX_FIELD_FOR_FULL_GRAPH = 48
REACH = 4

# One figure for each breach, then free wins, missed rounds, score gap, role and order.
Faults = tuple[int, ...]
NOBODY_APART = Apart()


@dataclass(frozen=True)
class Pairing:
    # Starting numbers, in the seat order of leg one.
    boards: tuple[tuple[int, int], ...]
    bye: int | None


@dataclass(frozen=True)
class Contender:
    card: Card
    half_points: int
    free_wins: int
    missed: int
    # Positive when seat 1 is due: two for each match of imbalance, one for the latest role.
    due: int
    place_in_group: int
    group_size: int


def pair_round(
    cards: Sequence[Card],
    rounds_after: int = 0,
    apart: Apart = NOBODY_APART,
    give_way: Breach = Breach.SECOND_BYE,
    reach: int | None = None,
) -> Pairing:
    """Pair these players, keeping `rounds_after` more rounds possible.

    If no pairing is legal, the rule `give_way` is the first to be broken.
    """
    field = _contenders(cards)
    # With an odd field, one more node stands for the bye.
    size, bye_node = len(field) + len(field) % 2, len(field)
    rules = sorted(Breach, key=lambda breach: breach == give_way)
    reach = reach or (size if size <= MAX_FIELD_FOR_FULL_GRAPH else REACH)
    while True:
        faults = {pair: _faults(field, pair, apart, rules) for pair in _candidates(field, reach)}
        pairs = _choose(size, faults, rounds_after)
        if reach >= size or (pairs and all(_is_legal(faults[pair]) for pair in pairs)):
            break
        reach *= 4
    boards = [(field[high], field[low]) for high, low in pairs if low != bye_node]
    return Pairing(
        boards=tuple(_seat(high, low, index) for index, (high, low) in enumerate(boards)),
        bye=next((field[high].card.number for high, low in pairs if low == bye_node), None),
    )


def _contenders(cards: Sequence[Card]) -> list[Contender]:
    field = []
    ranked = sorted(cards, key=lambda card: (-card.points, card.number))
    for points, members in groupby(ranked, key=lambda card: card.points):
        group = list(members)
        for place, card in enumerate(group):
            roles = [-1 if line.seat == 1 else 1 for line in card.of_kind(Kind.PLAYED)]
            contender = Contender(
                card,
                half_points=round(2 * points),
                free_wins=len(card.of_kind(Kind.BYE, Kind.FORFEIT_WIN)),
                missed=len(card.of_kind(Kind.ABSENT, Kind.FORFEIT_LOSS, Kind.REQUESTED)),
                due=2 * sum(roles) + sum(roles[-1:]),
                place_in_group=place,
                group_size=len(group),
            )
            field.append(contender)
    return field


def _candidates(field: Sequence[Contender], reach: int) -> Iterator[Pair]:
    count = len(field)
    if count % 2:
        yield from ((index, count) for index in range(count))
    if reach >= count:
        yield from combinations(range(count), 2)
        return
    for high, player in enumerate(field):
        group_end = high - player.place_in_group + player.group_size
        intended = high + player.group_size // 2
        yield from (
            (high, low)
            for low in range(intended - reach, intended + reach + 1)
            if high < low < group_end
        )
        if high >= group_end - 3 * reach:
            # Those at the foot of a group may meet each other, or float down.
            yield from ((high, low) for low in range(high + 1, min(count, group_end + 3 * reach)))


def _faults(field: Sequence[Contender], pair: Pair, apart: Apart, rules: list[Breach]) -> Faults:
    high = field[pair[0]]
    if pair[1] == len(field):
        byes = len(high.card.of_kind(Kind.BYE))
        breaches = [byes if rule is Breach.SECOND_BYE else 0 for rule in rules]
        # The bye counts as an opponent a point below everyone.
        gap = high.half_points - field[-1].half_points + 2
        from_bottom = len(field) - 1 - pair[0]
        return (*breaches, high.free_wins, high.missed, gap**2, 0, from_bottom * len(field))
    low = field[pair[1]]
    is_apart = apart.forbids(high.card.number, low.card.number)
    meetings = high.card.met.count(low.card.number)
    breaches = [0] * len(rules)
    if is_apart or meetings:
        breaches[rules.index(Breach.APART)] = int(is_apart)
        breaches[rules.index(Breach.REPEAT)] = meetings
    gap = high.half_points - low.half_points
    role_denied = min(abs(high.due), abs(low.due)) if high.due * low.due > 0 else 0
    if gap:
        # The last of the higher group should meet the first of the lower.
        out_of_order = high.group_size - 1 - high.place_in_group + low.place_in_group
    else:
        out_of_order = (low.place_in_group - high.place_in_group - high.group_size // 2) ** 2
    return (*breaches, 0, 0, gap**2, role_denied**2, out_of_order)


def _is_legal(faults: Faults) -> bool:
    return not any(faults[: len(Breach)])


def _costs(size: int, faults: dict[Pair, Faults]) -> dict[Pair, int]:
    """Fold each pair's faults into one number, in bases so large that no total carries over."""
    costs = [0] * len(faults)
    # The last node is in one pair only. It is the bye, if there is one, whose faults are large.
    is_ordinary = [low < size - 1 for _high, low in faults]
    for column in filter(any, zip(*faults.values(), strict=True)):
        base = max(column) + max(compress(column, is_ordinary), default=0) * (size // 2) + 1
        costs = [cost * base + figure for cost, figure in zip(costs, column, strict=True)]
    return dict(zip(faults, costs, strict=True))


def _choose(size: int, faults: dict[Pair, Faults], rounds_after: int) -> list[Pair]:
    costs = _costs(size, faults)
    if rounds_after and size <= MAX_FIELD_FOR_LOOKAHEAD:
        legal = {pair for pair, figures in faults.items() if _is_legal(figures)}
        options = (sum(node in pair for pair in legal) for node in range(size))
        horizon = min(rounds_after, min(options, default=0) - 1)
        if horizon > 0:
            for pairs in matchings_by_cost(size, {pair: costs[pair] for pair in sorted(legal)}):
                if not is_dead_end(size, legal - set(pairs), horizon):
                    return pairs
    return cheapest_matching(size, costs) or []


def _seat(high: Contender, low: Contender, board_index: int) -> tuple[int, int]:
    if high.due != low.due:
        high_first = high.due > low.due
    else:
        high_first = high.due > 0 if high.due else board_index % 2 == 0
    numbers = (high.card.number, low.card.number)
    return numbers if high_first else (numbers[1], numbers[0])

"""A bracket is a fixed shape. Who stands where in it follows from the seeds and the results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.pairing.tables import deal_evenly, table_sizes

SEEDS = -1


class Source(NamedTuple):
    """A place at a table of an earlier round, or a seed. Everything counts from 0."""

    round: int
    slot: int
    place: int = 0


@dataclass(frozen=True)
class Slot:
    sources: tuple[Source, ...]
    is_third_place: bool = False


Bracket = list[list[Slot]]


class Finish(NamedTuple):
    players: frozenset[int]
    # Best first, without anyone who forfeited.
    order: tuple[int, ...]


@dataclass(frozen=True)
class Tie:
    slot: int
    # None where an earlier result is still awaited.
    players: tuple[int | None, ...]
    order: tuple[int, ...] | None
    is_third_place: bool

    @property
    def seated(self) -> tuple[int, ...]:
        """Empty until everyone is known."""
        return () if None in self.players else tuple(filter(None, self.players))


def bracket_for(players: int, table_size: int, third_place: bool = False) -> Bracket:
    if players < 2:
        return []
    return _pairs(players, third_place) if table_size == 2 else _tables(players, table_size)


def _pairs(players: int, third_place: bool) -> Bracket:
    """The best seeds get the byes, and cannot meet each other until as late as possible."""
    order = [0]
    while len(order) < players:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    pairs = zip(order[::2], order[1::2], strict=True)
    rounds = [
        [Slot(tuple(Source(SEEDS, seed) for seed in pair if seed < players)) for pair in pairs]
    ]
    while len(rounds[-1]) > 1:
        latest, slots = len(rounds) - 1, range(0, len(rounds[-1]), 2)
        rounds.append([Slot((Source(latest, slot), Source(latest, slot + 1))) for slot in slots])
    if third_place and players >= 4:
        semis = len(rounds) - 2
        rounds[-1].append(Slot((Source(semis, 0, 1), Source(semis, 1, 1)), is_third_place=True))
    return rounds


def _tables(players: int, table_size: int) -> Bracket:
    """Two go on from each table, but only the winner from a table of two."""
    rounds: Bracket = []
    sources = [Source(SEEDS, seed) for seed in range(players)]
    while not rounds or len(rounds[-1]) > 1:
        sizes = table_sizes(len(sources), table_size)
        dealt = deal_evenly(range(len(sources)), sizes)
        rounds.append([Slot(tuple(sources[index] for index in table)) for table in dealt])
        latest = len(rounds) - 1
        seconds = [Source(latest, slot, 1) for slot, size in enumerate(sizes) if size > 2]
        winners = [Source(latest, slot) for slot in range(len(sizes))]
        orders = (winners + seconds[turn:] + seconds[:turn] for turn in range(len(seconds) or 1))
        sources = min(orders, key=lambda order: _reunions(order, table_size))
    return rounds


def _reunions(sources: list[Source], table_size: int) -> int:
    """How many would sit again with someone from the table that they have just left."""
    dealt = deal_evenly(range(len(sources)), table_sizes(len(sources), table_size))
    return sum(len(table) - len({sources[index].slot for index in table}) for table in dealt)


def resolve(
    bracket: Bracket, seeds: Sequence[int], finishes: Mapping[tuple[int, int], Finish]
) -> list[list[Tie]]:
    """Fill the bracket in. A result between the wrong players, after a correction, is ignored."""
    rounds: list[list[Tie]] = []

    def occupants(source: Source) -> tuple[int | None, ...]:
        if source.round == SEEDS:
            return tuple(seeds[source.slot : source.slot + 1])
        order = rounds[source.round][source.slot].order
        return (None,) if order is None else order[source.place : source.place + 1]

    for number, slots in enumerate(bracket):
        ties = []
        for index, slot in enumerate(slots):
            players = tuple(each for source in slot.sources for each in occupants(source))
            finish, order = finishes.get((number, index)), None
            if None not in players and len(players) < 2:
                order = tuple(filter(None, players))
            elif finish and finish.players == set(players):
                order = finish.order
            ties.append(Tie(index, players, order, slot.is_third_place))
        rounds.append(ties)
    return rounds


def progress(rounds: Sequence[Sequence[Tie]]) -> dict[int, tuple[int, ...]]:
    """A merit for each player: the round reached, then the place at that table."""
    reached: dict[int, tuple[int, ...]] = {}
    for number, ties in enumerate(rounds):
        for tie in ties:
            for player in filter(None, tie.players):
                place = 0
                if tie.order is not None:
                    place = tie.order.index(player) if player in tie.order else len(tie.players) - 1
                reached[player] = (number, -tie.is_third_place, -place)
    return reached


def no_shows(rounds: Sequence[Sequence[Tie]]) -> set[int]:
    """Whoever forfeits is out, so that was their last match."""
    decided = (tie for ties in rounds for tie in ties if tie.order is not None)
    return {player for tie in decided for player in tie.seated if player not in (tie.order or ())}

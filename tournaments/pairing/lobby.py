"""Who is free at a drop-in night, whom they may meet, and why they wait. Times are in seconds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

from tournaments.pairing.plans import Apart
from tournaments.standings.cards import Card, Kind

# Of the longest wait, the part that may be spent hoping for someone new. The rest is for the sweep.
GATHERING = 0.75


@dataclass(frozen=True, eq=False)
class Waiter:
    card: Card
    waited: float
    points: float = 0
    can_be_online: bool = False

    @property
    def number(self) -> int:
        return self.card.number

    @cached_property
    def last_met(self) -> frozenset[int]:
        return frozenset(self.card.lines[-1].opponents if self.card.lines else ())

    @cached_property
    def meetings(self) -> Counter[int]:
        return Counter(self.card.met)

    @cached_property
    def due(self) -> int:
        """Positive when seat 1 is due: two for each match of imbalance, one for the latest role."""
        roles = [-1 if line.seat == 1 else 1 for line in self.card.of_kind(Kind.PLAYED)]
        return 2 * sum(roles) + sum(roles[-1:])


@dataclass(frozen=True)
class Lobby:
    # Whoever has waited longest first.
    free: Sequence[Waiter]
    # How many others are at a table.
    playing: int = 0
    # How many real boards are free, or None for any number.
    boards: int | None = None
    table_size: int = 2
    apart: Apart = field(default_factory=Apart)
    # After these, the last opponent will do, and so will a table of two.
    online_wait: float = 60
    hall_wait: float = 300
    # Online, nobody waits longer while someone whom they may meet is free.
    longest_wait: float = 20

    def allows(self, table: Sequence[Waiter]) -> bool:
        if self.keeps_apart(table):
            return False
        if not (just_played(table) or len(table) == 2 < self.table_size):
            return True
        wait = self.online_wait if is_online(table) else self.hall_wait
        is_everyone = len(table) == len(self.free) + self.playing
        return is_everyone or all(each.waited >= wait for each in table)

    def keeps_apart(self, table: Sequence[Waiter]) -> bool:
        return any(self.apart.forbids(a.number, b.number) for a, b in combinations(table, 2))

    def is_gathering(self, tables: Sequence[Sequence[Waiter]]) -> bool:
        """Whether these online tables can wait a moment, since someone new may soon be free."""
        has_repeat = any(a.meetings[b.number] for each in tables for a, b in combinations(each, 2))
        longest = max((player.waited for each in tables for player in each), default=0)
        return has_repeat and self.playing > 0 and longest < GATHERING * self.longest_wait

    def next_change(self) -> float | None:
        """How long until the passing of time alone could make another table possible."""
        online = (self.online_wait, GATHERING * self.longest_wait)
        left = (
            wait - each.waited
            for each in self.free
            for wait in (self.hall_wait, *(online if each.can_be_online else ()))
        )
        return min((each for each in left if each > 0), default=None) if self.free[1:] else None

    def why_waiting(self, waiter: Waiter) -> str:
        def is_possible(other: Waiter) -> bool:
            return other is not waiter and not self.keeps_apart((waiter, other))

        others = list(filter(is_possible, self.free))
        if not others:
            return "alone"
        if self.boards == 0 and not any(is_online((waiter, each)) for each in others):
            return "boards"
        if all(just_played((waiter, each)) for each in others) and self.playing:
            return "last-opponent"
        return "third" if len(others) == 1 and self.table_size > 2 and self.playing else "next"


def is_online(table: Sequence[Waiter]) -> bool:
    return all(each.can_be_online for each in table)


def just_played(table: Sequence[Waiter]) -> bool:
    """Whether it would be someone's last match again, with nobody new."""
    numbers = {each.number for each in table}
    return any(numbers - {each.number} <= each.last_met for each in table)

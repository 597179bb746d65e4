"""A round before it is published. Players are their starting numbers."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from tournaments.standings.cards import Kind


class Breach(StrEnum):
    """The rules that a legal pairing keeps, the most important first."""

    APART = "apart"
    REPEAT = "repeat"
    SECOND_BYE = "second-bye"


class Note(NamedTuple):
    """The reason for a bye, a float or a broken rule, and whom it concerns."""

    code: str
    players: tuple[int, ...] = ()


@dataclass(frozen=True)
class Apart:
    """Who must not meet. Each pair is written lower number first."""

    pairs: frozenset[tuple[int, int]] = frozenset()
    teams: Mapping[int, str] = field(default_factory=dict)

    def forbids(self, one: int, other: int) -> bool:
        if one in self.teams and self.teams[one] == self.teams.get(other):
            return True
        return (one, other) in self.pairs or (other, one) in self.pairs


@dataclass(frozen=True)
class Seating:
    # In the seat order of leg one.
    players: tuple[int, ...]
    notes: tuple[Note, ...] = ()
    # Its place in a knockout round.
    slot: int = 0
    # None leaves it to the event's venue.
    online: bool | None = None


@dataclass(frozen=True)
class Rest:
    player: int
    kind: Kind
    # How much of a win it is worth.
    share: float
    note: Note

    @property
    def notes(self) -> tuple[Note, ...]:
        return (self.note,)


@dataclass(frozen=True)
class Plan:
    tables: tuple[Seating, ...]
    rests: tuple[Rest, ...] = ()
    # For a stage with a fixed draw: the places in it that an organiser has exchanged.
    swaps: tuple[tuple[int, int], ...] = ()
    # For a round robin whose imported rounds leave too few for everyone to meet.
    extra_rounds: int = 0

    @property
    def notes(self) -> list[Note]:
        return [note for each in self.tables for note in each.notes] + [
            each.note for each in self.rests
        ]

    @property
    def breaches(self) -> list[Breach]:
        """The rules that had to be broken, because no legal pairing exists."""
        codes = {note.code for note in self.notes}
        return [breach for breach in Breach if breach in codes]

    def dump(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def load(cls, dumped: Mapping[str, Any]) -> "Plan":
        tables = (
            Seating(tuple(each["players"]), read_notes(each["notes"]), each["slot"], each["online"])
            for each in dumped["tables"]
        )
        rests = (
            Rest(each["player"], Kind(each["kind"]), each["share"], *read_notes([each["note"]]))
            for each in dumped["rests"]
        )
        swaps = tuple(map(tuple, dumped["swaps"]))
        return cls(tuple(tables), tuple(rests), swaps, dumped.get("extra_rounds", 0))


def read_notes(dumped: list[Any]) -> tuple[Note, ...]:
    return tuple(Note(code, tuple(players)) for code, players in dumped)

"""What every game provides, and all that the rest of the site may know about one.

Seats count from 1. States are immutable, and moves, views and snapshots are JSON values.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import Any, Generic, TypeAlias, TypeVar

from games.rules.clocks import TimeControl
from games.rules.errors import Malformed, quoted
from games.rules.words import gettext
from games.rules.words import gettext as _

Json: TypeAlias = Any
State = TypeVar("State")

STANDARD = "standard"


@dataclass(frozen=True)
class Titled:
    key: str
    # In English.
    name: str

    @property
    def title(self) -> str:
        return gettext(self.name)


@dataclass(frozen=True)
class Option(Titled):
    # It draws a starting position, which is no secret. A match has at most one such option.
    is_start: bool = False


@dataclass(frozen=True)
class Variant(Titled):
    seat_counts: tuple[int, ...]
    rated: bool
    options: tuple[Option, ...] = ()
    # Odd seats play against even seats.
    teams: bool = False

    def read_options(self, chosen: Json) -> tuple[str, ...]:
        if not isinstance(chosen, list | None):
            raise Malformed(_('"options" is a list, not {0}.').format(quoted(chosen)))
        for key in chosen or ():
            if key not in [option.key for option in self.options]:
                raise Malformed(_("This game has no option {0}.").format(quoted(key)))
        if sum(each.is_start and each.key in (chosen or ()) for each in self.options) > 1:
            raise Malformed(_("Choose one kind of drawn start."))
        return tuple(chosen or ())


@dataclass(frozen=True)
class Setup:
    """Everything that decides a game apart from its moves."""

    variant: str
    seats: int
    options: tuple[str, ...] = ()
    # The game's own part, such as a shuffled bag. It may be secret.
    deal: Mapping[str, Json] = field(default_factory=dict)


class Exit(StrEnum):
    RESIGN = "resign"
    TIME = "time"


@dataclass(frozen=True)
class Action:
    """One line of a game's log: a seat either plays `move` or leaves by `exit`."""

    seat: int
    move: Json = None
    exit: Exit | None = None


@dataclass(frozen=True)
class SeatResult:
    rank: int
    score: int | None = None


@dataclass(frozen=True)
class Outcome:
    seats: tuple[SeatResult, ...]
    reason: str
    # True when resignations or flags ended the game before play could.
    conceded: bool = False


class Rules(ABC, Generic[State]):
    key: str
    name: str
    variants: tuple[Variant, ...]
    # What the forms suggest for a live game.
    usual_clock: TimeControl
    # Stored with each game, so that a later change of rules can still read it.
    version: int = 1
    # Games in one match. They share a deal, and the players move on one seat between them.
    legs: int = 1
    # Whether the best moves are known, so that a finished game can be reviewed.
    is_solved: bool = False
    # The variant in which a level knockout match is played on. Without one, the seeding decides.
    playoff_variant: str | None = None
    # How that variant differs, for players who have never met it.
    playoff_remark: str = ""

    @property
    def title(self) -> str:
        return gettext(self.name)

    def warm_up(self) -> None:
        """Work out, as the site starts, any tables that would be slow on first use."""

    def pieces(self, state: State) -> list[tuple[str, str]]:
        """For a game that can draw its start: each piece's picture, and its square, such as c7."""
        return []

    def role_title(self, seat: int) -> str:
        return gettext(self.role(seat).replace(str(seat), "%(n)s")) % {"n": seat}

    def variant(self, key: object) -> Variant:
        for variant in self.variants:
            if variant.key == key:
                return variant
        known = ", ".join(variant.key for variant in self.variants)
        raise Malformed(
            _("{0} has no variant {1}. Its variants are: {2}.").format(
                self.title, quoted(key), known
            )
        )

    def full_title(self, variant: str) -> str:
        return self.title if variant == STANDARD else f"{self.title}: {self.variant(variant).title}"

    def deal(self, variant: str, seats: int, options: tuple[str, ...], chance: Random) -> Setup:
        """Set up a new game. This is the only place where chance enters."""
        return Setup(variant, seats, options)

    @abstractmethod
    def role(self, seat: int) -> str:
        """The public name of a seat."""

    @abstractmethod
    def start(self, setup: Setup) -> State: ...

    @abstractmethod
    def legal_moves(self, state: State, seat: int) -> list[Json]:
        """Every move open to `seat`, which need not be the seat whose turn it is."""

    @abstractmethod
    def apply(self, state: State, action: Action) -> State:
        """The state after `action`. Raises Malformed or IllegalMove."""

    @abstractmethod
    def turn(self, state: State) -> int | None:
        """The seat that the game waits for, whose clock runs. None once it is over."""

    def is_out(self, state: State, seat: int) -> bool:
        """Whether a seat has no further part in a game that the others play on."""
        return False

    def may_be_overtaken(self, move: Json) -> bool:
        """Whether a move, as sent, still stands if another seat's got in before it."""
        return False

    def ends_turn(self, move: Json) -> bool:
        """Whether a legal move uses up a turn, and so earns the clock's increment."""
        return True

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

    @abstractmethod
    def views(self, state: State, viewers: Sequence[int | None]) -> list[Json]:
        """All that each seat may see, with what its board needs to offer moves.

        None is the public. They are asked for together so that what they share is built once.
        """

    def view(self, state: State, seat: int | None) -> Json:
        return self.views(state, [seat])[0]

    @abstractmethod
    def describe(self, after: State, action: Action) -> str:
        """The action that led to `after`, as the move list shows it to everyone."""

    @abstractmethod
    def dump(self, state: State) -> Json:
        """A snapshot, secrets included, from which `load` restores the state."""

    @abstractmethod
    def load(self, setup: Setup, snapshot: Json) -> State: ...

    @abstractmethod
    def write_setup(self, setup: Setup) -> dict[str, Json]:
        """The keys that this game adds to a record."""

    @abstractmethod
    def read_setup(self, variant: str, record: Mapping[str, Json]) -> Setup: ...

    @abstractmethod
    def write_action(self, action: Action) -> Json:
        """An action as one item of a record's `moves`."""

    @abstractmethod
    def read_action(self, state: State, written: Json) -> Action: ...

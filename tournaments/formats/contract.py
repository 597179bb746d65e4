"""What the site needs to know of a format.

A format sees competitors only as numbered cards, so they may be members, teams or anything else.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from games.rules.errors import Refused
from games.rules.words import gettext as _
from tournaments.pairing.plans import Breach, Plan
from tournaments.pairing.situation import Situation, System
from tournaments.standings.cards import Event
from tournaments.standings.ranking import Standing, rank


class Settings(Protocol):
    """Those of a tournament's settings that a format reads."""

    table_size: int
    rounds_planned: int
    cut: int
    window_days: int
    scoring: str
    tiebreaks: list[str]
    top_value_factor: float
    bye_twelfths: int
    absence_twelfths: int
    absences_counted: int
    opponents_avoided: int
    best_results: int


class Format(ABC):
    key: System
    # Otherwise whoever is free is paired, at any time.
    has_rounds = True
    # Its first round settles who can meet whom. So nobody enters late or asks for a bye, a
    # leaver forfeits, and later rounds cannot be changed by hand.
    has_draw = False
    # It ranks by how far each got, and not on points.
    is_bracket = False
    # How often everyone meets everyone, or 0 if they need not.
    cycles = 0
    # The organiser chooses how many rounds there are, and what breaks a tie.
    takes_length = False
    takes_tiebreaks = False
    seats_more_than_two = True
    takes_teams = False
    # It goes on until an organiser finishes it.
    is_open_ended = False
    # Check-in counts every time that it pairs, and an entrant who is away stays an entrant.
    pairs_who_is_here = False
    # What a result is worth depends on how everyone stands, so only whole rounds are totalled.
    weighs_results = False

    @property
    def traits(self) -> dict[str, bool]:
        """All of the above that are true or false, for a page's script."""
        return {
            name: getattr(self, name)
            for name, each in vars(Format).items()
            if isinstance(each, bool)
        }

    def check(self, settings: Settings) -> None:
        """Refuse settings that it cannot run with."""
        if settings.cut == 1:
            raise Refused(_("A top cut needs at least two players."))

    @abstractmethod
    def length(self, settings: Settings, field: int) -> int:
        """How many rounds a field of that size plays, other than those of a bracket."""

    @abstractmethod
    def pair(self, situation: Situation, give_way: Breach = Breach.SECOND_BYE) -> Plan:
        """If no pairing is legal, the rule `give_way` is the first to be broken."""

    @abstractmethod
    def swap(self, plan: Plan, one: int, other: int, situation: Situation) -> Plan:
        """Exchange two competitors, both of whom have a table or the pairing's bye."""

    def fixtures(self, situation: Situation) -> Iterator[Plan]:
        """This round and those after it, where they do not depend on results."""
        return iter(())

    def figures(self, settings: Settings) -> Any:
        """Settings of its own, which `pair` finds in the situation."""
        return None

    def usual_tiebreaks(self, first: str) -> list[str]:
        """`first` is the game's own measure, such as legs won."""
        return []

    def standings(
        self, event: Event, tiebreaks: Sequence[str], settings: Settings
    ) -> list[Standing]:
        """Best first."""
        return rank(event, tiebreaks)


class Stage(NamedTuple):
    """A tournament is one stage, or two if it has a top cut."""

    format: Format
    first_round: int

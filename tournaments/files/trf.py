"""What a FIDE Tournament Report File holds, as far as this site uses it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from tournaments.files.bracket import Draw
from tournaments.pairing.situation import System
from tournaments.standings.cards import Card
from tournaments.standings.teams import Fixture, Scheme

# Where the fields of a player's line stand, counted from 0.
NUMBER, NAME, RATING, POINTS = slice(4, 8), slice(14, 47), slice(48, 52), slice(80, 84)
FIRST_ROUND, ROUND_WIDTH = 91, 10
# Those of this site's that FIDE's record 202 has a name for.
FIDE_TIEBREAKS = ("BH", "BH/C1", "SB", "PS", "WIN", "DE")


@dataclass(frozen=True)
class Player:
    name: str
    rating: int | None
    # With a win as 1, whatever the event is ranked on.
    card: Card


@dataclass(frozen=True)
class TeamSheet:
    number: int
    name: str
    # Starting numbers, in the squad's order.
    players: tuple[int, ...]


@dataclass(frozen=True)
class Report:
    name: str
    system: System
    players: tuple[Player, ...]
    rounds_planned: int | None = None
    bye_share: float = 1
    started: date | None = None
    # Byes asked for in rounds not yet paired: starting number and round, to the share of a win.
    requests: Mapping[tuple[int, int], float] = field(default_factory=dict)
    # What a win is worth in the file: 1, or 2 for an event that is ranked on legs won.
    win: float = 1
    tiebreaks: tuple[str, ...] = ()
    # Of a knockout.
    draw: Draw | None = None
    # What the reader could not use, and what it did instead.
    remarks: tuple[str, ...] = ()
    # With a scheme it is a team event. Without one, these only say whose team each player is in.
    teams: tuple[TeamSheet, ...] = ()
    scheme: Scheme | None = None
    fixtures: tuple[Fixture, ...] = ()
    # Pairs who must not meet, lower number first, to the rounds in which not. Empty for all.
    apart: Mapping[tuple[int, int], tuple[int, ...]] = field(default_factory=dict)
    # The pairs, in seat order, of rounds that are still to come. In a team event they are teams.
    ahead: Mapping[int, tuple[tuple[int, ...], ...]] = field(default_factory=dict)

    @property
    def rounds(self) -> int:
        return len(self.players[0].card.lines)

"""What a FIDE Tournament Report File holds, as far as this site uses it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from tournaments.pairing.situation import System
from tournaments.standings.cards import Card

# Where the fields of a player's line stand, counted from 0.
NUMBER, NAME, RATING, POINTS = slice(4, 8), slice(14, 47), slice(48, 52), slice(80, 84)
FIRST_ROUND, ROUND_WIDTH = 91, 10


@dataclass(frozen=True)
class Player:
    name: str
    rating: int | None
    # With a win as 1, whatever the event is ranked on.
    card: Card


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

    @property
    def rounds(self) -> int:
        return len(self.players[0].card.lines)

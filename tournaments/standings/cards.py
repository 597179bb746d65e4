"""An event's history as one card for each player, which pairing and standings both read."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property


class Kind(StrEnum):
    PLAYED = "played"
    IN_PLAY = "in-play"
    FORFEIT_WIN = "forfeit-win"
    FORFEIT_LOSS = "forfeit-loss"
    VOID = "void"
    # Given by the pairing, for want of an opponent.
    BYE = "bye"
    REQUESTED = "requested"
    # The round off that an odd round robin gives everyone.
    REST = "rest"
    # Not paired: withdrawn, knocked out, or not yet entered.
    ABSENT = "absent"
    # A match of a round robin's leaver, which counts for neither player.
    STRUCK_OUT = "struck-out"


@dataclass(frozen=True)
class Line:
    """What one round held for one player."""

    kind: Kind
    # In whichever points the event is ranked on.
    points: float = 0
    game_points: float = 0
    # Starting numbers.
    opponents: tuple[int, ...] = ()
    # The seat in leg one.
    seat: int | None = None
    # How much of a win it was, from 0 to 1.
    share: float = 0
    score: int | None = None

    @property
    def is_unavailable(self) -> bool:
        """FIDE's "voluntary unplayed round": the player was not there to play."""
        if self.kind is Kind.REQUESTED:
            return self.share < 1
        return self.kind in (Kind.FORFEIT_LOSS, Kind.VOID, Kind.REST, Kind.ABSENT, Kind.STRUCK_OUT)


@dataclass(frozen=True)
class Card:
    number: int
    lines: tuple[Line, ...] = ()

    @cached_property
    def points(self) -> float:
        return sum(line.points for line in self.lines)

    def of_kind(self, *kinds: Kind) -> list[Line]:
        return [line for line in self.lines if line.kind in kinds]

    @property
    def never_came(self) -> bool:
        """Neither played nor waited for an opponent, unless byes were all that the draw gave."""
        if self.of_kind(Kind.PLAYED, Kind.FORFEIT_WIN, Kind.IN_PLAY):
            return False
        return bool(self.of_kind(Kind.FORFEIT_LOSS)) or not self.of_kind(Kind.BYE)

    @cached_property
    def met(self) -> list[int]:
        """Everyone played, once for each meeting. A forfeit is not a meeting."""
        return [number for line in self.of_kind(Kind.PLAYED) for number in line.opponents]


def without(cards: Mapping[int, Card], struck_out: Set[int]) -> dict[int, Card]:
    """As if these players' matches had never been paired."""

    def line_for(number: int, line: Line) -> Line:
        is_struck = number in struck_out or not struck_out.isdisjoint(line.opponents)
        return Line(Kind.STRUCK_OUT) if is_struck else line

    return {
        n: Card(n, tuple(line_for(n, each) for each in card.lines)) for n, card in cards.items()
    }


def against_each(cards: Sequence[Card]) -> dict[int, list[list[Line] | None]]:
    """Each one's results against each other, in the order given. None is the diagonal."""
    return {
        card.number: [
            None
            if other is card
            else [each for each in card.lines if other.number in each.opponents]
            for other in cards
        ]
        for card in cards
    }


@dataclass(frozen=True)
class Event:
    cards: Mapping[int, Card]
    # The points for a win. A draw is half of it.
    win: float = 1
    is_round_robin: bool = False

    def counts_as_played(self, line: Line) -> bool:
        """In a round robin the opponent was due anyway, so a forfeit counts as a meeting."""
        if self.is_round_robin:
            return bool(line.opponents) and line.kind is not Kind.IN_PLAY
        return line.kind is Kind.PLAYED

    @cached_property
    def scores_as_opponent(self) -> dict[int, float]:
        return {number: self._score_as_opponent(card) for number, card in self.cards.items()}

    def _score_as_opponent(self, card: Card) -> float:
        """Rounds after a player left count as draws, so that leaving hurts no past opponent."""
        score = card.points
        for line in reversed(card.lines):
            if self.is_round_robin or not line.is_unavailable:
                break
            if not line.opponents:
                score += self.win / 2 - line.points
        return score

"""Tie-breaks, each with its working. Unplayed rounds follow FIDE's C.07 of 2026, article 16."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

from tournaments.standings.cards import Card, Event, Kind


class Part(NamedTuple):
    round: int
    value: float
    # Where an opposition figure came from: opponent, adjusted, dummy or capped.
    source: str = ""
    is_cut: bool = False
    # For Sonneborn-Berger, the two figures that were multiplied.
    factors: tuple[float, ...] = ()
    # In a Keizer total: whose value it is a share of.
    of: int = 0


@dataclass(frozen=True)
class Figure:
    value: float
    parts: tuple[Part, ...] = ()


def _total(parts: Iterable[Part]) -> Figure:
    listed = tuple(parts)
    # Rounded, so that thirds added in another order still tie.
    return Figure(round(sum(part.value for part in listed if not part.is_cut), 6), listed)


def _by_round(values: Iterable[float]) -> Figure:
    return _total(Part(number, value) for number, value in enumerate(values, start=1))


def _opposition(card: Card, event: Event) -> Iterator[Part]:
    """The strength of each round's opposition. At a table it is the opponents' mean."""
    for number, line in enumerate(card.lines, start=1):
        if line.kind is Kind.IN_PLAY or (event.is_round_robin and not line.opponents):
            continue
        if line.opponents:
            due = fmean(event.scores_as_opponent[each] for each in line.opponents)
        else:
            due = event.win / 2 * len(card.lines)
        if event.counts_as_played(line):
            actual = fmean(event.cards[each].points for each in line.opponents)
            yield Part(number, due, "opponent" if due == actual else "adjusted")
        else:
            # A match against oneself, but never a better one than was due.
            yield Part(number, min(card.points, due), "dummy" if card.points <= due else "capped")


def buchholz(card: Card, event: Event) -> Figure:
    return _total(_opposition(card, event))


def buchholz_cut_one(card: Card, event: Event) -> Figure:
    """A round that the player stayed away from is cut before any other."""
    parts = list(_opposition(card, event))
    missed = [part for part in parts if card.lines[part.round - 1].is_unavailable]
    candidates = missed if missed and not event.is_round_robin else parts
    cut = min(candidates, key=lambda part: part.value, default=None)
    return _total(part._replace(is_cut=part is cut) for part in parts)


def sonneborn_berger(card: Card, event: Event) -> Figure:
    scored = ((part, card.lines[part.round - 1].points) for part in _opposition(card, event))
    return _total(
        part._replace(value=part.value * points, factors=(part.value, points))
        for part, points in scored
    )


def progressive(card: Card, event: Event) -> Figure:
    return _by_round(accumulate(line.points for line in card.lines))


def wins(card: Card, event: Event) -> Figure:
    return _by_round(int(line.share == 1) for line in card.lines)


def game_points(card: Card, event: Event) -> Figure:
    return _by_round(line.game_points for line in card.lines)


def sheep(card: Card, event: Event) -> Figure:
    return _by_round(line.score or 0 for line in card.lines)


# It depends on who is tied, and so has a module of its own.
DIRECT_ENCOUNTER = "DE"
FOR_ONE_CARD: dict[str, Callable[[Card, Event], Figure]] = {
    "BH": buchholz,
    "BH/C1": buchholz_cut_one,
    "SB": sonneborn_berger,
    "PS": progressive,
    "WIN": wins,
    "GP": game_points,
    "SHEEP": sheep,
}
TIEBREAKS = (*FOR_ONE_CARD, DIRECT_ENCOUNTER)
TWO_PLAYERS_ONLY = ("SB", DIRECT_ENCOUNTER)

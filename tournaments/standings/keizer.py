"""Keizer totals, in which a win is worth more the higher the loser stands now.

They are worked in twelfths, of which every share is a whole number, so that they sort exactly.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from tournaments.standings.cards import Card, Kind, Line
from tournaments.standings.ranking import Standing
from tournaments.standings.tiebreaks import Figure, Part

WHOLE = 12


@dataclass(frozen=True)
class Figures:
    # First place is worth this many times the number of other entrants.
    top: Fraction = Fraction(3, 2)
    # In twelfths of a player's own value.
    bye: int = 8
    absence: int = 4
    absences_counted: int = 5
    # The opponents of this many matches are avoided.
    recent: int = 3


class Earning(NamedTuple):
    """So many twelfths of someone's value."""

    round: int
    twelfths: int
    of: int
    source: str


def is_bye(line: Line) -> bool:
    """An imported file can also give a whole point on request."""
    return line.kind is Kind.BYE or (line.kind is Kind.REQUESTED and line.share == 1)


def keizer_standings(cards: Mapping[int, Card], figures: Figures) -> list[Standing]:
    """After the last round that has all its results. No two share a rank."""
    rounds = _rounds_complete(cards)
    earnings = {
        number: list(_earnings(card, cards, figures, rounds)) for number, card in cards.items()
    }
    by_round: list[list[tuple[int, Earning]]] = [[] for _each in range(rounds + 1)]
    for number, own in earnings.items():
        for each in own:
            by_round[each.round].append((number, each))
    top = ceil(figures.top * (len(cards) - 1))
    order, claims = sorted(cards), {number: Counter[int]() for number in cards}
    for earned in by_round:
        values = {number: top - place for place, number in enumerate(order)}
        for number, each in earned:
            claims[number][each.of] += each.twelfths
        totals = {
            number: sum(twelfths * values[of] for of, twelfths in own.items())
            for number, own in claims.items()
        }
        order = [number for _total, number in sorted((-total, n) for n, total in totals.items())]
    return [
        Standing(
            place + 1,
            cards[number],
            {},
            not cards[number].never_came,
            Figure(totals[number] / WHOLE, tuple(_part(each, values) for each in earnings[number])),
            worth=top - place,
        )
        for place, number in enumerate(order)
    ]


def _rounds_complete(cards: Mapping[int, Card]) -> int:
    rounds = max((len(card.lines) for card in cards.values()), default=0)
    while rounds and any(card.lines[rounds - 1].kind is Kind.IN_PLAY for card in cards.values()):
        rounds -= 1
    return rounds


def _earnings(
    card: Card, cards: Mapping[int, Card], figures: Figures, rounds: int
) -> Iterator[Earning]:
    yield Earning(0, WHOLE, card.number, "own")
    absences = 0
    for number, line in enumerate(card.lines[:rounds], start=1):
        if line.kind is Kind.PLAYED:
            for opponent in line.opponents:
                theirs = cards[opponent].lines[number - 1].share
                halves = (line.share > theirs) + (line.share >= theirs)
                twelfths = halves * WHOLE // (2 * len(line.opponents))
                yield Earning(number, twelfths, opponent, "opponent")
        elif is_bye(line) or line.kind is Kind.FORFEIT_WIN:
            yield Earning(number, figures.bye, card.number, line.kind)
        elif line.kind is Kind.REQUESTED and line.share:
            absences += 1
            is_counted = absences <= figures.absences_counted
            source = "absence" if is_counted else "further-absence"
            yield Earning(number, figures.absence * is_counted, card.number, source)


def _part(earning: Earning, values: Mapping[int, int]) -> Part:
    share, value = earning.twelfths / WHOLE, values[earning.of]
    return Part(earning.round, share * value, earning.source, factors=(share, value), of=earning.of)

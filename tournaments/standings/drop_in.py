"""A drop-in night's standings: points, then fewer matches, then the opponents' mean points."""

from collections.abc import Mapping

from games.rules.matches import ranks_of
from tournaments.standings.cards import Card, Kind
from tournaments.standings.ranking import Standing
from tournaments.standings.tiebreaks import Figure, Part

MATCHES, OPPOSITION = "MP", "OMP"


def total_of(card: Card, best: int) -> Figure:
    """Of their `best` results, or with 0 of all. Only then has it any working to show."""
    if not best:
        return Figure(round(card.points, 6))
    parts = [Part(number, line.points) for number, line in enumerate(card.lines, start=1)]
    counted = set(sorted(parts, key=lambda part: -part.value)[:best])
    total = round(sum(part.value for part in counted), 6)
    return Figure(total, tuple(part._replace(is_cut=part not in counted) for part in parts))


def drop_in_standings(cards: Mapping[int, Card], best: int) -> list[Standing]:
    """Whoever has had no result comes last, though they have played the fewest."""
    totals = {number: total_of(card, best) for number, card in cards.items()}
    figures, merits = [], []
    for number, card in cards.items():
        played = len(card.of_kind(Kind.PLAYED))
        mean = round(sum(totals[each].value for each in card.met) / (len(card.met) or 1), 6)
        figures.append({MATCHES: Figure(played), OPPOSITION: Figure(mean)})
        merits.append((not card.never_came, totals[number].value, -played, mean))
    standings = (
        Standing(rank, card, own, not card.never_came, totals[card.number])
        for rank, card, own in zip(ranks_of(merits), cards.values(), figures, strict=True)
    )
    return sorted(standings, key=lambda each: (each.rank, each.card.number))

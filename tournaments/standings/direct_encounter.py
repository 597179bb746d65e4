"""Direct encounter, as in article 6 of FIDE's C.07."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean

from tournaments.standings.cards import Event
from tournaments.standings.tiebreaks import Figure, Part


def direct_encounter(tied: Sequence[int], event: Event) -> dict[int, Figure]:
    """Each player's place among those tied, 1 being the best. All get 0 if it separates none."""
    tiers = _separate(list(tied), event)
    figures, place, among = {}, 1, set(tied)
    for tier in tiers:
        for number in tier:
            parts = tuple(_meetings(number, among, event))
            figures[number] = Figure(place if len(tiers) > 1 else 0, parts)
        place += len(tier)
    return figures


def _meetings(number: int, among: set[int], event: Event) -> list[Part]:
    return [
        Part(index, line.points)
        for index, line in enumerate(event.cards[number].lines, start=1)
        if event.counts_as_played(line) and line.opponents[0] in among
    ]


def _separate(tied: list[int], event: Event) -> list[list[int]]:
    among = set(tied)
    scored, unmet = {}, {}
    for number in tied:
        against = defaultdict(list)
        for part in _meetings(number, among, event):
            against[event.cards[number].lines[part.round - 1].opponents[0]].append(part.value)
        scored[number] = sum(map(fmean, against.values()))
        unmet[number] = 0 if event.is_round_robin else len(tied) - 1 - len(against)
    order = sorted(tied, key=lambda number: -scored[number])
    if not any(unmet.values()):
        tiers = [list(tier) for _score, tier in groupby(order, key=scored.get)]
    else:
        # Only someone who would stay ahead whatever the missing matches brought can be placed.
        tiers = []
        while len(order) > 1 and all(
            scored[order[0]] > scored[other] + unmet[other] * event.win for other in order[1:]
        ):
            tiers.append([order.pop(0)])
        tiers.append(order)
    if len(tiers) == 1:
        return tiers
    return [part for tier in tiers for part in _separate(tier, event)]

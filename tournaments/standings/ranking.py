"""The standings: points first, then each tie-break in turn."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace

from games.rules.matches import ranks_of
from tournaments.standings.cards import Card, Event
from tournaments.standings.direct_encounter import direct_encounter
from tournaments.standings.tiebreaks import DIRECT_ENCOUNTER, FOR_ONE_CARD, Figure


@dataclass(frozen=True)
class Standing:
    rank: int
    card: Card
    tiebreaks: dict[str, Figure]
    # False for a no-show, who has a rank but no place on the podium and no trophy.
    is_placed: bool = True
    # With its working, where the points that rank are not simply the card's.
    total: Figure | None = None
    # In a Keizer: their value in the next round's totals.
    worth: int | None = None

    @property
    def points(self) -> float:
        return self.card.points if self.total is None else self.total.value


def rank(event: Event, tiebreaks: Sequence[str]) -> list[Standing]:
    """Best first. Players level on everything share a rank and stand in starting order."""
    merits: dict[int, tuple[float, ...]] = {n: (card.points,) for n, card in event.cards.items()}
    figures: dict[int, dict[str, Figure]] = {number: {} for number in event.cards}
    for name in tiebreaks:
        if name == DIRECT_ENCOUNTER:
            found, sign = _direct_encounters(merits, event), -1
        else:
            found, sign = {n: FOR_ONE_CARD[name](card, event) for n, card in event.cards.items()}, 1
        for number, figure in found.items():
            figures[number][name] = figure
            merits[number] += (sign * figure.value,)
    ranks = ranks_of(list(merits.values()))
    standings = (
        Standing(place, card, figures[card.number], not card.never_came)
        for place, card in zip(ranks, event.cards.values(), strict=True)
    )
    return sorted(standings, key=lambda standing: (standing.rank, standing.card.number))


def deciding(standings: Sequence[Standing]) -> list[str]:
    """The tie-breaks that part some two who are level on all that comes before."""
    merits: list[tuple[float, ...]] = [(each.points,) for each in standings]
    found = []
    for name in standings[0].tiebreaks if standings else ():
        before = len(set(merits))
        merits = [(*m, e.tiebreaks[name].value) for m, e in zip(merits, standings, strict=True)]
        found += [name] * (len(set(merits)) > before)
    return found


def after_knockout(
    standings: Sequence[Standing],
    progress: Mapping[int, tuple[int, ...]],
    keep_order: bool,
    no_shows: Set[int] = frozenset(),
) -> list[Standing]:
    """Rank by how far each got. With `keep_order`, the earlier standings settle the rest."""
    merits = [
        (progress.get(each.card.number, ()), -each.rank if keep_order else 0) for each in standings
    ]
    ranked = [
        replace(each, rank=new, is_placed=each.is_placed and each.card.number not in no_shows)
        for each, new in zip(standings, ranks_of(merits), strict=True)
    ]
    level = defaultdict(list)
    for each in ranked:
        level[progress.get(each.card.number, ())].append(each)
    found = []
    for group in level.values():
        # If none of them came, the better of the places that they played for is nobody's.
        if all(each.card.number in no_shows for each in group):
            last = min(each.rank for each in group) + len(group) - 1
            group = [replace(each, rank=last) for each in group]
        found += group
    return sorted(found, key=lambda standing: (standing.rank, standing.card.number))


def with_last(standings: Sequence[Standing], struck_out: Set[int]) -> list[Standing]:
    merits = [(each.card.number not in struck_out, -each.rank) for each in standings]
    ranked = (
        replace(each, rank=new) for each, new in zip(standings, ranks_of(merits), strict=True)
    )
    return sorted(ranked, key=lambda standing: (standing.rank, standing.card.number))


def _direct_encounters(merits: Mapping[int, tuple[float, ...]], event: Event) -> dict[int, Figure]:
    ties = defaultdict(list)
    for number, merit in merits.items():
        ties[merit].append(number)
    return {
        n: figure for tied in ties.values() for n, figure in direct_encounter(tied, event).items()
    }

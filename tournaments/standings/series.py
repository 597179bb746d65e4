"""A series' table, from the final placings of its events."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from games.rules.matches import ranks_of

PLACES = (10.0, 8.0, 6.0, 5.0, 4.0, 3.0, 2.0)
# The total, and then each rank negated, so that more firsts come ahead, and then more seconds.
Merit = tuple[float, ...]


@dataclass(frozen=True)
class Scheme:
    # None for each event's own points.
    places: Sequence[float] | None = PLACES
    # For everyone below those places who played a match.
    others: float = 1
    # How many of a player's events count, or 0 for all.
    best: int = 0
    fewest_events: int = 0


class Finish(NamedTuple):
    competitor: int
    # None for a no-show.
    rank: int | None
    points: float
    has_played: bool


class Counted(NamedTuple):
    weight: float
    finishes: Sequence[Finish]


class Score(NamedTuple):
    points: float
    rank: int | None
    is_dropped: bool = False


@dataclass(frozen=True)
class Place:
    competitor: int
    # None with too few events.
    rank: int | None
    points: float
    # By the event's key.
    scores: Mapping[int, Score]
    can_still_win: bool


def series_table(
    events: Mapping[int, Counted], scheme: Scheme, to_come: Sequence[float] = ()
) -> list[Place]:
    """Best first. `to_come` has the weights of the events that are still to be played."""
    scores: dict[int, dict[int, Score]] = defaultdict(dict)
    for key, event in events.items():
        for competitor, score in _scores(event, scheme):
            scores[competitor][key] = score
    merits = {each: _merit(list(own.values()), scheme) for each, own in scores.items()}
    in_order = sorted(merits, key=merits.__getitem__, reverse=True)
    ranked = [each for each in in_order if len(scores[each]) >= scheme.fewest_events]
    ranks = dict(zip(ranked, ranks_of([merits[each] for each in ranked]), strict=True))
    wins = [Score(weight * max(scheme.places or [0]), 1) for weight in to_come]

    def can_still_win(own: list[Score]) -> bool:
        """By winning everything that is left, while the leader stays away."""
        is_ahead = not ranked or _merit(own + wins, scheme) >= merits[ranked[0]]
        return bool(wins) and is_ahead and len(own + wins) >= scheme.fewest_events

    places = (
        Place(each, ranks.get(each), merits[each][0], _with_dropped(scores[each], scheme), False)
        for each in sorted(in_order, key=lambda each: each not in ranks)
    )
    if scheme.places is None:
        # Nothing says how many points an event to come can give.
        return list(places)
    return [replace(p, can_still_win=can_still_win([*p.scores.values()])) for p in places]


def _scores(event: Counted, scheme: Scheme) -> Iterator[tuple[int, Score]]:
    sharing = Counter(each.rank for each in event.finishes)
    for competitor, rank, points, has_played in event.finishes:
        below = scheme.others if has_played else 0
        if scheme.places is not None and rank is None:
            points = below
        elif scheme.places is not None and rank is not None:
            covered = scheme.places[rank - 1 : rank - 1 + sharing[rank]]
            points = (sum(covered) + below * (sharing[rank] - len(covered))) / sharing[rank]
        if has_played or (rank and points):
            yield competitor, Score(event.weight * points, rank)


def _merit(scores: Sequence[Score], scheme: Scheme) -> Merit:
    counted = sorted((each.points for each in scores), reverse=True)[: scheme.best or None]
    ranks = sorted(each.rank for each in scores if each.rank)
    # Rounded, so that thirds added in another order still tie.
    return round(sum(counted), 6), *(-rank for rank in ranks)


def _with_dropped(scores: Mapping[int, Score], scheme: Scheme) -> dict[int, Score]:
    dropped = sorted(scores, key=lambda key: -scores[key].points)[scheme.best or len(scores) :]
    return {**scores, **{key: scores[key]._replace(is_dropped=True) for key in dropped}}

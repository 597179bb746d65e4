"""New rows whose players already have a result on that day, which they may be correcting."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta, tzinfo
from itertools import groupby
from typing import Any, NamedTuple

from games.ratings.models import ResultLine
from games.ratings.outcomes import NewResult, Part
from games.rules.catalogue import rules_for
from games.sheets.results import Entrant, ResultRow
from games.transfers.actions.people import People

Meeting = tuple[str, str, date, frozenset[int | None]]
# Wider than any day, in any zone.
MARGIN = timedelta(days=2)


class Clash(NamedTuple):
    row: ResultRow
    result_id: int
    fingerprint: str
    # The result as a row of the file would have it.
    earlier: ResultRow
    # Then it belongs to its match, and is corrected there.
    is_of_a_match: bool


def find_clashes(
    new: Sequence[ResultRow], known: Sequence[ResultRow], people: People, zone: tzinfo
) -> list[Clash]:
    """A result that another row of the file accounts for is no clash: they played twice."""

    def meeting(row: ResultRow) -> Meeting:
        ids = frozenset(people.id_of(each.name) for each in row.entrants)
        return row.game, row.variant, row.played_at.astimezone(zone).date(), ids

    waiting = defaultdict(list)
    for row in new:
        if None not in (key := meeting(row))[3]:
            waiting[key].append(row)
    if not waiting:
        return []
    stored = defaultdict(list)
    for key, clash in _stored_results(waiting, people, zone):
        stored[key].append(clash)
    accounted: dict[Meeting, Counter[str]] = defaultdict(Counter)
    for row in known if stored else ():
        if (key := meeting(row)) in stored:
            parts = {people.id_of(e.name) or 0: Part(e.game_points, e.score) for e in row.entrants}
            accounted[key][NewResult(row.played_at, 0, parts).fingerprint()] += 1
    clashes = []
    for key, results in stored.items():
        spare = []
        for each in results:
            accounted[key][each.fingerprint] -= 1
            spare += [each] * (accounted[key][each.fingerprint] < 0)
        # Known rows that match nothing are those whose results were corrected on the site.
        pairs = zip(waiting[key], spare[(+accounted[key]).total() :], strict=False)
        clashes += [each._replace(row=row) for row, each in pairs]
    return sorted(clashes, key=lambda each: each.row.row)


def _stored_results(
    wanted: dict[Meeting, list[ResultRow]], people: People, zone: tzinfo
) -> Iterator[tuple[Meeting, Clash]]:
    times = [rows[0].played_at for rows in wanted.values()]
    lines = ResultLine.objects.filter(played_at__range=(min(times) - MARGIN, max(times) + MARGIN))
    about = ("result", "ladder__game", "ladder__variant", "played_at", "result__fingerprint")
    rows = lines.order_by("result_id", "pk").values_list(
        *about, "result__match", "member", "game_points", "score"
    )
    for head, group in groupby(rows.iterator(), key=lambda line: line[:6]):
        pk, game, variant, played_at, fingerprint, match_id = head
        parts: dict[int | None, Any] = {line[6]: line[7:] for line in group}
        key = game, variant, played_at.astimezone(zone).date(), frozenset(parts)
        if key in wanted:
            row, as_read = wanted[key][0], int if rules_for(game).legs > 1 else float
            own = {each.name: parts[people.id_of(each.name)] for each in row.entrants}
            entrants = tuple(Entrant(name, as_read(e[0]), e[1]) for name, e in own.items())
            earlier = row._replace(played_at=played_at.astimezone(zone), entrants=entrants)
            yield key, Clash(row, pk, fingerprint, earlier, match_id is not None)

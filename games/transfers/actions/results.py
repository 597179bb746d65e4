"""Matching a list of results to the club's members and its log, and storing it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from django.db.models import Count
from django.utils.translation import gettext as _

from games.players.names import fold
from games.ratings.actions.results import add_results, lock_ladder, remove_results, rewrite_result
from games.ratings.models import Ladder, Result
from games.ratings.outcomes import NewResult, Part
from games.rules.catalogue import rules_for
from games.rules.errors import Refused, quoted
from games.sheets.choices import Choices
from games.sheets.grids import BadSheet
from games.sheets.notes import Notes
from games.sheets.results import ResultRow
from games.transfers.actions.people import People, enrol
from games.transfers.models import Import, ImportedRow, Trace

__all__ = ["MatchedResults", "Stored", "enrol", "match_results", "not_yet_stored", "store_results"]

# Game, variant, time stamp, [[person, game points, score], …], which copy it is, and its mark.
# One that replaces a result then has that result's id, its fingerprint and its row's mark.
Stored = list[Any]
MARK = 5
MARKS_AT_ONCE = 500


@dataclass(frozen=True)
class MatchedResults:
    # A member's id, or the name of someone new.
    people: list[int | str]
    rows: list[Stored]
    # The row of the file that each of those is.
    read: Sequence[ResultRow] = ()
    who: People | None = None


def match_results(
    rows: Sequence[ResultRow], choices: Choices | None = None, notes: Notes | None = None
) -> MatchedResults:
    # Stable, so that results of one time keep the file's order.
    fresh = sorted(_not_yet_imported(rows, lru_cache(maxsize=None)(fold)), key=_time_played)
    names = (each.name for row, _copy, _mark in fresh for each in row.entrants)
    people, stored = People(names, choices or Choices(), notes or Notes()), []
    for row, copy, mark in fresh:
        parts = [(people.place_of(name, row.row), *figures) for name, *figures in row.entrants]
        if len({part[0] for part in parts}) < len(parts):
            people.problems.append(_("Row {0}: one player is in it twice.").format(row.row))
        stored.append([row.game, row.variant, int(row.played_at.timestamp()), parts, copy, mark])
    if people.problems:
        raise BadSheet(people.problems)
    return MatchedResults(people.listed, stored, [each[0] for each in fresh], people)


def _time_played(marked: tuple[ResultRow, int, str]) -> float:
    return marked[0].played_at.timestamp()


def as_written(row: ResultRow, folded: Callable[[str], str] = fold) -> str:
    players = sorted((folded(name), *figures) for name, *figures in row.entrants)
    return repr((row.game, row.variant, int(row.played_at.timestamp()), players))


def mark_of(written: str, copy: int) -> str:
    return hashlib.sha256(f"{written} {copy}".encode()).hexdigest()[:32]


def _not_yet_imported(
    rows: Sequence[ResultRow], folded: Callable[[str], str]
) -> Iterator[tuple[ResultRow, int, str]]:
    seen: Counter[str] = Counter()
    for start in range(0, len(rows), MARKS_AT_ONCE):
        marked = []
        for row in rows[start : start + MARKS_AT_ONCE]:
            text = as_written(row, folded)
            seen[text] += 1
            marked.append((row, seen[text], mark_of(text, seen[text])))
        known = ImportedRow.objects.in_bulk([mark for _row, _copy, mark in marked])
        yield from (each for each in marked if each[2] not in known)


def unstored(
    rows: Sequence[Stored], people: Sequence[int | str]
) -> Iterator[tuple[int, NewResult]]:
    """With their places in `rows`. A row's second copy is new unless the log has two."""
    results = [
        NewResult(datetime.fromtimestamp(stamp, UTC), rules_for(game).legs, _parts(parts, people))
        for game, _variant, stamp, parts, *_rest in rows
    ]
    prints = [each.fingerprint() for each in results]
    alike = Result.objects.filter(fingerprint__in=prints).values_list(
        "ladder__game", "ladder__variant", "fingerprint"
    )
    held = {tuple(key): count for *key, count in alike.annotate(Count("pk"))}
    for at, (game, variant, _stamp, _figures, copy, *_rest) in enumerate(rows):
        if copy > held.get((game, variant, prints[at]), 0):
            yield at, results[at]


def not_yet_stored(
    rows: Sequence[Stored], people: Sequence[int | str]
) -> dict[tuple[str, str], list[NewResult]]:
    """By game and variant."""
    fresh: dict[tuple[str, str], list[NewResult]] = {(row[0], row[1]): [] for row in rows}
    for at, result in unstored(rows, people):
        fresh[rows[at][0], rows[at][1]].append(result)
    return fresh


def store_results(rows: Sequence[Stored], people: Sequence[int], job: Import | None = None) -> int:
    """Call it inside a transaction. Returns how many were new."""
    ladders = {key: lock_ladder(*key) for key in sorted({(row[0], row[1]) for row in rows})}
    marks = {row[MARK] for row in rows}
    marks -= set(ImportedRow.objects.filter(pk__in=marks).values_list("pk", flat=True))
    ImportedRow.objects.bulk_create(map(ImportedRow, marks), ignore_conflicts=True)
    fresh, replaced = defaultdict(list), []
    for at, new in unstored(rows, people):
        ladder = ladders[rows[at][0], rows[at][1]]
        if trace := _replace(ladder, new, *rows[at][MARK + 1 :]):
            replaced.append(trace)
        else:
            fresh[ladder].append(new)
    added = [_identity(each) for key, new in fresh.items() for each in add_results(key, new)]
    if job:
        job.traces.create(stored={"marks": list(marks), "added": added, "replaced": replaced})
    return len(added) + len(replaced)


def store_batch(job: Import, rows: Sequence[Stored]) -> int:
    return store_results(rows, job.people, job)


def _replace(
    ladder: Ladder, new: NewResult, pk: int = 0, fingerprint: str = "", mark: str = ""
) -> list[Any] | None:
    """Unless the result has been changed since the preview. Returns how to put it back."""
    result = pk and ladder.results.filter(pk=pk, fingerprint=fingerprint).first()
    if not result:
        return None
    before = {line.member_id: Part(line.game_points, line.score) for line in result.lines.all()}
    was = result.played_at.isoformat(), list(before.values())
    # In the order of its lines, which outlasts a merge of members as their ids do not.
    parts = {member_id: new.parts[member_id] for member_id in before}
    rewrite_result(ladder, result, NewResult(new.played_at, new.legs, parts))
    was_marked = ImportedRow.objects.filter(pk=mark).delete()[0]
    return [_identity(result), list(parts.values()), *was, mark if was_marked else ""]


def require_not_replaced(job: Import) -> None:
    """Before it is undone, or it would take a later import's results with it."""
    later = Trace.objects.filter(job__kind=Import.Kind.RESULTS, job__gt=job.pk)
    replacing = {
        each[0][0]: name
        for name, replaced in later.values_list("job__filename", "stored__replaced")
        for each in replaced
    }
    for trace in job.traces.all() if replacing and job.kind == Import.Kind.RESULTS else ():
        for pk, _stamp in [*trace.stored["added"], *(e[0] for e in trace.stored["replaced"])]:
            if pk in replacing:
                text = _("{0} has since replaced some of its results. Undo that import first.")
                raise Refused(text.format(quoted(replacing[pk])))


def take_back(stored: Mapping[str, Any]) -> None:
    """A result that was replaced is left alone if it has been corrected since."""
    ladders = Ladder.objects.select_for_update().order_by("pk").in_bulk()
    ImportedRow.objects.filter(pk__in=stored["marks"]).delete()
    added = _still_here(stored["added"]).values()
    for pk, ladder in ladders.items():
        remove_results(ladder, [each for each in added if each.ladder_id == pk])
    replaced = _still_here(each[0] for each in stored["replaced"])
    for (pk, _stamp), figures, played_at, was, mark in stored["replaced"]:
        lines = list(replaced[pk].lines.all()) if pk in replaced else []
        if [[each.game_points, each.score] for each in lines] == figures:
            result = replaced[pk]
            parts = {line.member_id: Part(*each) for line, each in zip(lines, was, strict=True)}
            earlier = NewResult(datetime.fromisoformat(played_at), result.legs, parts)
            rewrite_result(ladders[result.ladder_id], result, earlier)
        ImportedRow.objects.bulk_create([ImportedRow(mark)] * bool(mark), ignore_conflicts=True)


def _identity(result: Result) -> list[int]:
    """After a restore, the id of a result that was made void can be given out again."""
    return [result.pk, int(result.played_at.timestamp())]


def _still_here(identities: Iterable[list[int]]) -> dict[int, Result]:
    wanted = {each[0]: each for each in identities}
    found = Result.objects.in_bulk(list(wanted))
    return {pk: each for pk, each in found.items() if _identity(each) == wanted[pk]}


def _parts(parts: Sequence[Sequence[Any]], people: Sequence[int | str]) -> Mapping[int, Part]:
    """Someone who is not yet a member gets an id that no result can have."""
    return {
        who if isinstance(who := people[place], int) else -1 - place: Part(points, score)
        for place, points, score in parts
    }

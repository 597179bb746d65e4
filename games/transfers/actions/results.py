"""Matching a list of results to the club's members and its log, and storing it."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from itertools import groupby
from typing import Any

from django.db.models import Count
from django.utils.translation import gettext as _

from games.players.models import Member
from games.players.names import fold, plain
from games.ratings.actions.results import add_results, lock_ladder
from games.ratings.models import Result
from games.ratings.outcomes import NewResult, Part
from games.rules.catalogue import rules_for
from games.rules.errors import quoted
from games.sheets.grids import BadSheet
from games.sheets.results import ResultRow
from games.transfers.actions.members import members_by_name
from games.transfers.models import ImportedRow

# Game, variant, time stamp, [[person, game points, score], …], which copy it is, and its mark.
Stored = list[Any]
MARKS_AT_ONCE = 500


@dataclass(frozen=True)
class MatchedResults:
    # A member's id, or the name of someone new.
    people: list[int | str]
    rows: list[Stored]


def match_results(rows: Sequence[ResultRow]) -> MatchedResults:
    named, folded = members_by_name(), lru_cache(maxsize=None)(fold)
    places: dict[str, int] = {}
    people: list[int | str] = []
    stored, problems = [], []
    for row, copy, mark in _not_yet_imported(rows, folded):
        parts = []
        for entrant in row.entrants:
            key = folded(entrant.name)
            found = named.get(key, ())
            if len(found) > 1:
                problems.append(
                    _("Row {0}: {1} members are called {2}.").format(
                        row.row, len(found), quoted(entrant.name)
                    )
                )
            if key not in places:
                places[key] = len(people)
                people.append(found[0].pk if found else entrant.name)
            parts.append((places[key], entrant.game_points, entrant.score))
        if len({part[0] for part in parts}) < len(parts):
            problems.append(_("Row {0}: one player is in it twice.").format(row.row))
        head = (row.game, row.variant, int(row.played_at.timestamp()))
        stored.append([*head, parts, copy, mark])
    if problems:
        raise BadSheet(problems)
    # Stable, so that results of one time keep the file's order.
    return MatchedResults(people, sorted(stored, key=lambda row: row[2]))


def _not_yet_imported(
    rows: Sequence[ResultRow], folded: Callable[[str], str]
) -> Iterator[tuple[ResultRow, int, str]]:
    seen: Counter[str] = Counter()
    for start in range(0, len(rows), MARKS_AT_ONCE):
        marked = []
        for row in rows[start : start + MARKS_AT_ONCE]:
            players = sorted((folded(name), *figures) for name, *figures in row.entrants)
            text = repr((row.game, row.variant, int(row.played_at.timestamp()), players))
            seen[text] += 1
            mark = hashlib.sha256(f"{text} {seen[text]}".encode()).hexdigest()[:32]
            marked.append((row, seen[text], mark))
        known = ImportedRow.objects.in_bulk([mark for _row, _copy, mark in marked])
        yield from (each for each in marked if each[2] not in known)


def enrol(names: Sequence[str], now: datetime) -> dict[str, int]:
    """The id for each name, making members of those that are still unknown."""
    alike = Member.objects.people().filter(plain_name__in=[plain(name) for name in names])
    known = {fold(member.name): member.pk for member in alike}
    new = [Member.without_login(name, now) for name in names if fold(name) not in known]
    known |= {fold(member.name): member.pk for member in Member.objects.bulk_create(new)}
    return {name: known[fold(name)] for name in names}


def not_yet_stored(
    rows: Sequence[Stored], people: Sequence[int | str]
) -> dict[tuple[str, str], list[NewResult]]:
    """By game and variant. The second of two identical rows is new unless the log has two."""
    # Someone who is not yet a member gets an id that no result can have.
    ids = [each if isinstance(each, int) else -1 - place for place, each in enumerate(people)]
    fresh = {}
    for (game, variant), group in groupby(
        sorted(rows, key=lambda row: row[:2]), key=lambda row: row[:2]
    ):
        legs = rules_for(game).legs
        results = [
            (NewResult(datetime.fromtimestamp(stamp, UTC), legs, _parts(parts, ids)), copy)
            for _game, _variant, stamp, parts, copy, _mark in group
        ]
        prints = [result.fingerprint() for result, _copy in results]
        alike = Result.objects.filter(fingerprint__in=prints).values_list(
            "fingerprint", "ladder__game", "ladder__variant"
        )
        held = {
            key[0]: count
            for *key, count in alike.annotate(Count("pk"))
            if key[1:] == [game, variant]
        }
        fresh[game, variant] = [
            result
            for (result, copy), mark in zip(results, prints, strict=True)
            if copy > held.get(mark, 0)
        ]
    return fresh


def store_results(rows: Sequence[Stored], people: Sequence[int]) -> int:
    """Call it inside a transaction. Returns how many were new."""
    ladders = {key: lock_ladder(*key) for key in sorted({(row[0], row[1]) for row in rows})}
    ImportedRow.objects.bulk_create((ImportedRow(row[-1]) for row in rows), ignore_conflicts=True)
    return sum(
        len(add_results(ladders[key], new)) for key, new in not_yet_stored(rows, people).items()
    )


def _parts(parts: Sequence[Sequence[Any]], ids: Sequence[int]) -> Mapping[int, Part]:
    return {ids[person]: Part(points, score) for person, points, score in parts}

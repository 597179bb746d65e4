"""Reads a file against the club as it stands, changing nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from games.players.names import fold
from games.rules.catalogue import rules_for
from games.rules.errors import Malformed, Refused
from games.sheets import members, results
from games.sheets.cells import DateOrder
from games.sheets.choices import Choices
from games.sheets.grids import BadSheet, Layout, NoHeadings, read_rows
from games.sheets.members import read_register
from games.sheets.notes import Notes
from games.sheets.problems import Question
from games.sheets.results import ResultRow, read_results
from games.transfers.actions.clashes import Clash, find_clashes
from games.transfers.actions.importers import IMPORTERS, Checked
from games.transfers.actions.members import (
    MOST_CATEGORIES,
    Matched,
    category_remarks,
    changes,
    has_too_many_categories,
    match_members,
)
from games.transfers.actions.people import members_by_name, new_names, offer_members
from games.transfers.actions.results import (
    MatchedResults,
    as_written,
    mark_of,
    match_results,
    unstored,
)
from games.transfers.models import ColumnChoice, Import
from games.transfers.queries import club_zone

ROWS_AT_ONCE = 200
ROWS_PREVIEWED = 50


def check(
    kind: str,
    content: bytes,
    order: DateOrder | None,
    now: datetime,
    choices: Choices | None = None,
    notes: Notes | None = None,
) -> Checked:
    choices = choices or Choices()
    remembered = dict(ColumnChoice.objects.filter(kind=kind).values_list("key", "fields"))
    choices = replace(choices, remembered=remembered, date_order=order or choices.date_order)
    notes = notes or Notes()
    try:
        return IMPORTERS[kind].check(content, choices, notes, now)
    except Question as question:
        notes.depends_on(question.topic)
        raise
    except NoHeadings as refusal:
        if kind != Import.Kind.RESULTS and _has_headings(content, results.LAYOUT):
            raise BadSheet([_("This file holds past results. Import it as those.")]) from None
        if kind != Import.Kind.MEMBERS and _has_headings(content, members.LAYOUT):
            hint = _("If it is a list of members, import it as that.")
            raise NoHeadings([*refusal.problems, hint]) from None
        raise


def _has_headings(content: bytes, layout: Layout) -> bool:
    try:
        read_rows(content, layout)
    except Refused as refusal:
        return not isinstance(refusal, NoHeadings | Malformed)
    return True


def check_results(content: bytes, choices: Choices, notes: Notes, now: datetime) -> Checked:
    zone = club_zone()
    read = read_results(content, zone, now, None, choices, notes)
    matched = match_results(read, choices, notes)
    new = [
        matched.read[start + at]
        for start in range(0, len(matched.rows), ROWS_AT_ONCE)
        for at, _result in unstored(matched.rows[start : start + ROWS_AT_ONCE], matched.people)
    ]
    new.sort(key=lambda each: each.row)
    numbers = {each.row for each in new}
    known = [each for each in read if each.row not in numbers]
    assert matched.who
    found = find_clashes(new, known, matched.who, zone)
    if rated := [each.row.row for each in found if each.is_of_a_match]:
        notes.say(_("these players also have a match on this site that day. Both count."), *rated)
    clashes = [each for each in found if not each.is_of_a_match]
    # A file that has been here before is being corrected. Another may hold a second match.
    replaces = bool(clashes and (known if choices.replace is None else choices.replace))
    if clashes:
        notes.depends_on("replace")
    if replaces:
        _replace(matched, clashes)
    summary = {
        "new": len(new),
        "known": len(known),
        "new_members": new_names(matched.people),
        "replaces": replaces,
        "clash_count": len(clashes),
        "clashes": [
            _shown(each.row) | {"was": _shown(each.earlier)} for each in clashes[:ROWS_PREVIEWED]
        ],
        "sample": [_shown(each) | {"is_new": True} for each in new[:ROWS_PREVIEWED]]
        + [_shown(each) for each in known[: max(0, ROWS_PREVIEWED - len(new))]],
    }
    if new and known:
        notes.say(_("not here yet."), *numbers)
    return Checked(matched.rows, summary, matched.people)


def _replace(matched: MatchedResults, clashes: Sequence[Clash]) -> None:
    by_row = {each.row.row: each for each in clashes}
    copies = Counter(as_written(each.earlier) for each in clashes)
    for stored, row in zip(matched.rows, matched.read, strict=True):
        if clash := by_row.get(row.row):
            written = as_written(clash.earlier)
            stored += [clash.result_id, clash.fingerprint, mark_of(written, copies[written])]
            copies[written] -= 1


def _shown(row: ResultRow) -> dict[str, Any]:
    most = max(each.game_points for each in row.entrants)
    return {
        "row": row.row,
        "played": f"{row.played_at:%Y-%m-%d %H:%M}",
        "game": rules_for(row.game).full_title(row.variant),
        "players": [
            [each.name, each.game_points if each.score is None else each.score]
            for each in row.entrants
        ],
        "winners": [each.name for each in row.entrants if each.game_points == most],
    }


def check_members(content: bytes, choices: Choices, notes: Notes, now: datetime) -> Checked:
    rows, left_out = read_register(content, now.year, choices, notes)
    if has_too_many_categories(rows):
        rows = [row._replace(categories=()) for row in rows]
        text = _("That would make more than {0} categories. Is it the right column?")
        left_out.insert(0, text.format(MOST_CATEGORIES))
    matched = _with_likely_members(match_members(rows), choices, notes)
    new = sum(member is None for _row, member in matched)
    sample = [
        row._asdict()
        | {"was": member and member.name, "changes": member and list(changes(row, member))}
        for row, member in matched[:ROWS_PREVIEWED]
    ]
    remarks = category_remarks(rows) + [
        _(
            "Row {0}: {1} has a login, so only the register can change whether they are a guest."
        ).format(row.row, row.name)
        for row, (_row, member) in zip(rows, matched, strict=True)
        if member and member.login and row.is_guest not in (None, member.is_guest)
    ]
    summary = {"new": new, "known": len(matched) - new, "sample": sample, "remarks": remarks}
    summary["left_out"] = left_out
    return Checked([[row, member and member.pk] for row, member in matched], summary)


def _with_likely_members(matched: list[Matched], choices: Choices, notes: Notes) -> list[Matched]:
    """A row that is taken for a member gets their name, so that it does not rename them."""
    times = Counter(fold(row.name) for row, _member in matched)
    unknown = [row for row, member in matched if not member and times[fold(row.name)] == 1]
    if not unknown:
        return matched
    absent = {each for group in members_by_name().values() for each in group}
    absent -= {member for _row, member in matched}
    emails = {each.email.lower() for each in absent}
    # With an address that nobody has, it may well be a namesake.
    unsure = {fold(row.name) for row in unknown if row.email and row.email not in emails}
    taken = offer_members((row.name for row in unknown), absent, choices, notes, unsure=unsure)
    if twice := [each for each, count in Counter(taken.values()).items() if count > 1]:
        raise BadSheet([_("Two rows are taken for {0}.").format(each) for each in twice])
    return [
        Matched(row._replace(name=like.name), like)
        if (like := not member and taken.get(fold(row.name)))
        else Matched(row, member)
        for row, member in matched
    ]


def batches(rows: Sequence[Any], size: int = 0) -> list[Sequence[Any]]:
    size = size or ROWS_AT_ONCE
    return [rows[start : start + size] for start in range(0, len(rows), size)]

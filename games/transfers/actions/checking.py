"""Reads a file against the club as it stands, changing nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from games.rules.catalogue import rules_for
from games.sheets import members, results
from games.sheets.cells import DateOrder
from games.sheets.grids import BadSheet, Layout, NoHeadings, read_rows
from games.sheets.members import read_register
from games.sheets.results import read_results
from games.transfers.actions.members import (
    MOST_CATEGORIES,
    category_remarks,
    changes,
    has_too_many_categories,
    match_members,
)
from games.transfers.actions.results import match_results, not_yet_stored
from games.transfers.models import Import
from games.transfers.queries import club_zone

ROWS_AT_ONCE = 200
ROWS_PREVIEWED = 50


@dataclass(frozen=True)
class Checked:
    rows: list[Any]
    summary: dict[str, Any]
    people: list[int | str] = field(default_factory=list)


def check(kind: str, content: bytes, order: DateOrder | None, now: datetime) -> Checked:
    try:
        if kind == Import.Kind.MEMBERS:
            return _check_members(content, now)
        return _check_results(content, order, now)
    except NoHeadings as refusal:
        if kind == Import.Kind.MEMBERS and _has_headings(content, results.LAYOUT):
            raise BadSheet([_("This file holds past results. Import it as those.")]) from None
        if kind == Import.Kind.RESULTS and _has_headings(content, members.LAYOUT):
            hint = _("If it is a list of members, import it as that.")
            raise BadSheet([f"{refusal} {hint}"]) from None
        raise


def _has_headings(content: bytes, layout: Layout) -> bool:
    try:
        read_rows(content, layout)
    except BadSheet as refusal:
        return not isinstance(refusal, NoHeadings)
    return True


def _check_results(content: bytes, order: DateOrder | None, now: datetime) -> Checked:
    read = read_results(content, club_zone(), now, order)
    matched = match_results(read)
    new = sum(
        len(each)
        for rows in batches(matched.rows)
        for each in not_yet_stored(rows, matched.people).values()
    )
    summary = {
        "new": new,
        "known": len(read) - new,
        "new_members": [each for each in matched.people if isinstance(each, str)],
        "sample": [
            {
                "row": row.row,
                "played": f"{row.played_at:%Y-%m-%d %H:%M}",
                "game": rules_for(row.game).full_title(row.variant),
                "players": [
                    [each.name, each.game_points if each.score is None else each.score]
                    for each in row.entrants
                ],
            }
            for row in read[:ROWS_PREVIEWED]
        ],
    }
    return Checked(matched.rows, summary, matched.people)


def _check_members(content: bytes, now: datetime) -> Checked:
    rows, left_out = read_register(content, now.year)
    if has_too_many_categories(rows):
        rows = [row._replace(categories=()) for row in rows]
        text = _("That would make more than {0} categories. Is it the right column?")
        left_out.insert(0, text.format(MOST_CATEGORIES))
    matched = match_members(rows)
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


def batches(rows: Sequence[Any]) -> list[Sequence[Any]]:
    return [rows[start : start + ROWS_AT_ONCE] for start in range(0, len(rows), ROWS_AT_ONCE)]

"""Matching a list of members to the club's, and storing it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from games.live.publish import refresh_pages
from games.players.actions.categories import put_in
from games.players.actions.roster import readdress
from games.players.models import Category, CategoryMember, Member
from games.players.names import fold
from games.ratings.actions.results import set_starting_ratings
from games.rules.errors import quoted
from games.sheets.grids import BadSheet
from games.sheets.members import MemberRow, RegisterRow
from games.transfers.actions import member_changes
from games.transfers.actions.people import members_by_name
from games.transfers.models import Import

AnyRow = MemberRow | RegisterRow
DETAILS = ("team", "birth_year", "guardian_email", "note", "is_guest")
MOST_CATEGORIES = 100


class Matched(NamedTuple):
    row: AnyRow
    # None for someone new.
    member: Member | None


def match_members(rows: Sequence[AnyRow]) -> list[Matched]:
    """By name, with the email to tell namesakes apart; and by email for a name that has changed."""
    named, names_in_file = members_by_name(), Counter(fold(row.name) for row in rows)
    emails_in_file = Counter(row.email for row in rows)
    by_email = defaultdict(list)
    for member in {each for group in named.values() for each in group if each.email}:
        by_email[member.email.lower()].append(member)
    matched, problems = [], []
    first_row: dict[tuple[str, str | None], int] = {}
    for row in rows:
        key, found = fold(row.name), named.get(fold(row.name), [])
        earlier = first_row.setdefault((key, row.email), row.row)
        if earlier != row.row or (names_in_file[key] > 1 and not row.email):
            problems.append(
                _(
                    "Row {0}: {1} is in the file more than once. If they are different "
                    "people, give each an email of their own."
                ).format(row.row, quoted(row.name))
            )
            continue
        if len(found) > 1 or names_in_file[key] > 1:
            same = [each for each in found if each.email.lower() == row.email]
            could_be_any = names_in_file[key] == 1 or any(not each.email for each in found)
            if len(same) > 1 or (found and not same and could_be_any):
                problems.append(
                    _(
                        "Row {0}: more than one person is called {1}, and the email does not "
                        "say which this is."
                    ).format(row.row, quoted(row.name))
                )
            found = same
        elif not found and row.email and emails_in_file[row.email] == 1:
            owners = by_email[row.email]
            found = owners if len(owners) == 1 and fold(owners[0].name) not in names_in_file else []
        matched.append(Matched(row, found[0] if found else None))
    if problems:
        raise BadSheet(problems)
    return matched


def changes(row: AnyRow, member: Member) -> dict[str, Any]:
    """An empty cell changes nothing, and someone who can sign in keeps their own name and email."""
    wanted = _details(row)
    if member.login:
        # What they may see would change under their open pages, and they are to be told.
        wanted.pop("is_guest", None)
    if member.login is None:
        wanted |= {
            "name": None
            if fold(row.name) in map(fold, [member.name, *member.former_names])
            else row.name,
            "email": row.email,
        }
    return {
        name: value
        for name, value in wanted.items()
        if value is not None and value != getattr(member, name)
    }


def _details(row: AnyRow) -> dict[str, Any]:
    cells = ((name, getattr(row, name, None)) for name in DETAILS)
    return {name: value for name, value in cells if value is not None}


def has_too_many_categories(rows: Sequence[RegisterRow]) -> bool:
    known = {fold(name) for name in Category.objects.values_list("name", flat=True)}
    new = {fold(name) for row in rows for name in row.categories} - known
    return bool(new) and len(new) + len(known) > MOST_CATEGORIES


def category_remarks(rows: Sequence[RegisterRow]) -> list[str]:
    """Of the names that are not simply those of categories that are given by hand."""
    known = {fold(each.name): each for each in Category.objects.all()}
    named = {fold(name): name for row in rows for name in row.categories}
    return [
        _("{0} goes by age or rating, so the file puts nobody in it.").format(known[key])
        if key in known
        else _("{0} will be a new category.").format(name)
        for key, name in named.items()
        if key not in known or not known[key].is_by_hand
    ]


def _store_categories(stored: Sequence[tuple[Member, AnyRow]], job: Import | None) -> None:
    known = {fold(each.name): each for each in Category.objects.all()}
    chosen = defaultdict(list)
    for member, row in stored:
        for name in getattr(row, "categories", ()):
            if fold(name) not in known:
                known[fold(name)] = Category.objects.create(name=name, is_by_hand=True)
                if job:
                    job.traces.create(stored=[known[fold(name)].pk, name])
            chosen[known[fold(name)]].append(member.pk)
    for category, member_ids in chosen.items():
        if category.is_by_hand:
            put_in(category, member_ids)


@transaction.atomic
def store_members(
    rows: Sequence[tuple[AnyRow, int | None]], now: datetime, job: Import | None = None
) -> int:
    """Each row comes with its member's id, if it has one. Returns how many were added."""
    known = Member.objects.in_bulk([pk for _row, pk in rows if pk])
    before = member_changes.details_of(list(known))
    stored, new = [], []
    for row, pk in rows:
        if member := known.get(pk or 0):
            readdress([member], changed := changes(row, member))
            for name, value in changed.items():
                setattr(member, name, value)
            if changed:
                member.save(update_fields=["plain_name", *changed])
        else:
            member = Member.without_login(row.name, now, email=row.email or "", **_details(row))
            new.append(member)
        stored.append((member, row))
    Member.objects.bulk_create(new)
    set_starting_ratings({member.pk: row.rating for member, row in stored if row.rating})
    _store_categories(stored, job)
    if job:
        member_changes.record(job, before, [member.pk for member, _row in stored])
    refresh_pages("members", "names")
    return len(new)


def store_batch(job: Import, rows: Sequence[Any]) -> int:
    return store_members([(RegisterRow(*row), pk) for row, pk in rows], job.touched_at, job)


def take_back_category(stored: Sequence[Any]) -> None:
    """One that the import made, unless something has come to use it."""
    pk, name = stored
    with suppress(ProtectedError):
        Category.objects.filter(pk=pk, name=name).exclude(
            pk__in=CategoryMember.objects.values("category")
        ).delete()

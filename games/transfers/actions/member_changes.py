"""What an import did to members, and taking that back without losing what was done since."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.db.models import ForeignObjectRel

from games.live.publish import refresh_pages
from games.players.actions.roster import readdress
from games.players.models import CategoryMember, Member
from games.ratings.actions.results import restore_starting_ratings
from games.ratings.models import Ladder, Rating
from games.transfers.models import Import, MemberChange

FIELDS = ("name", "email", "team", "birth_year", "guardian_email", "note", "is_guest")
# Someone who has signed in since looks after these, or would have to be told.
OWN_FIELDS = {"name", "email", "is_guest"}
Details = dict[str, Any]


def details_of(member_ids: Collection[int]) -> dict[int, Details]:
    """All that an import can change: `FIELDS`, "start LADDER" and "category ID"."""
    rows = Member.objects.filter(pk__in=member_ids).values("pk", *FIELDS)
    found: dict[int, Details] = {row["pk"]: {name: row[name] for name in FIELDS} for row in rows}
    started = Rating.objects.filter(member__in=member_ids, start__isnull=False)
    for pk, ladder_id, start in started.values_list("member", "ladder", "start"):
        found[pk][f"start {ladder_id}"] = start
    put_in = CategoryMember.objects.filter(member__in=member_ids)
    for pk, category_id in put_in.values_list("member", "category"):
        found[pk][f"category {category_id}"] = True
    return found


def record_new(job: Import, members: Sequence[Member]) -> None:
    record(job, {}, [each.pk for each in members])


def record(job: Import, before: Mapping[int, Details], member_ids: Collection[int]) -> None:
    """Those who are not in `before` are new."""
    changes = []
    for pk, after in details_of(member_ids).items():
        was = before.get(pk, {})
        if changed := [name for name in after if pk not in before or after[name] != was.get(name)]:
            changes.append(
                MemberChange(
                    job=job,
                    member_id=pk,
                    is_new=pk not in before,
                    before={name: was.get(name) for name in changed},
                    after={name: after[name] for name in changed},
                )
            )
    MemberChange.objects.bulk_create(changes)


def take_back(changes: Sequence[MemberChange]) -> int:
    """Call it inside a transaction. Returns how many of the new members have to stay."""
    now = details_of([each.member_id for each in changes])
    starts: dict[int, dict[int, float | None]] = defaultdict(dict)
    categories, untouched = defaultdict(list), set()
    for change in changes:
        pk, current = change.member_id, now[change.member_id]
        undone = {k: was for k, was in change.before.items() if current.get(k) == change.after[k]}
        for key, was in undone.items():
            kind, _space, number = key.partition(" ")
            if kind == "start":
                starts[int(number)][pk] = was
            elif kind == "category":
                categories[int(number)].append(pk)
        if not change.is_new:
            _restore(change.member, {name: undone[name] for name in FIELDS if name in undone})
        elif undone.keys() >= {*FIELDS}:
            untouched.add(pk)
    for category_id, member_ids in categories.items():
        CategoryMember.objects.filter(category=category_id, member__in=member_ids).delete()
    for ladder in Ladder.objects.select_for_update().filter(pk__in=list(starts)).order_by("pk"):
        restore_starting_ratings(ladder, starts[ladder.pk])
    MemberChange.objects.filter(pk__in=[each.pk for each in changes]).delete()
    gone = _unused(untouched)
    Member.objects.filter(pk__in=gone).delete()
    refresh_pages("members", "names")
    return sum(each.is_new for each in changes) - len(gone)


def _restore(member: Member, values: Details) -> None:
    values = {k: was for k, was in values.items() if not (member.login and k in OWN_FIELDS)}
    if values:
        readdress([member], values)
        for name, value in values.items():
            setattr(member, name, value)
        member.save(update_fields=["plain_name", *values])


def _unused(member_ids: Collection[int]) -> set[int]:
    """Those to whom nothing refers, in any app."""
    bare = Member.objects.active().select_for_update().filter(pk__in=member_ids, login=None)
    unused = set(bare.filter(former_names=[]).values_list("pk", flat=True))
    for each in Member._meta.get_fields(include_hidden=True):
        if isinstance(each, ForeignObjectRel) and not each.many_to_many:
            rows = each.field.model._base_manager.filter(**{f"{each.field.name}__in": unused})
            unused -= set(rows.order_by().values_list(each.field.name, flat=True).distinct())
    return unused

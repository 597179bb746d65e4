"""An organiser's adding and changing of members' details."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _

from games.live.publish import recheck_sessions, refresh_pages
from games.notices.actions.telling import tell
from games.players.actions.accounts import change_details, rename
from games.players.actions.categories import put_in
from games.players.actions.roster import readdress
from games.players.models import Category, CategoryMember, Member
from games.players.permissions import require_organiser
from games.ratings.actions.results import clear_starting_ratings, set_starting_ratings
from games.rules.errors import Refused
from tournaments.models import Entry, Helper, Tournament

PLAIN_FIELDS = ("team", "birth_year", "guardian_email", "note", "is_guest")


@transaction.atomic
def save_member(pk: int | None, changes: Mapping[str, Any], by: Member, now: datetime) -> Member:
    """A new one without `pk`. Only what is named changes, so nobody else's change is undone."""
    require_organiser(by)
    if pk is None:
        (member := Member.without_login(changes["name"], now)).save()
    else:
        [member] = _lock([pk])
    if {"name", "email"} & changes.keys():
        name, email = changes.get("name", member.name), changes.get("email", member.email)
        _set_name_and_email(member, name, email, by, now)
    if "categories" in changes:
        CategoryMember.objects.filter(member=member, category__is_by_hand=True).delete()
        for category in changes["categories"]:
            put_in(category, [member.pk])
    change_all([member], changes, by, now)
    return Member.objects.get(pk=member.pk)


@transaction.atomic
def change_all(
    chosen: Collection[Member], changes: Mapping[str, Any], by: Member, now: datetime
) -> None:
    """Of `PLAIN_FIELDS` and the rating. For all of them or, if one is refused, for none."""
    require_organiser(by)
    members = _lock(ids := [each.pk for each in chosen])
    if "is_guest" in changes:
        _set_guests(members, changes["is_guest"], by, now)
    readdress(members, plain := {name: changes[name] for name in PLAIN_FIELDS if name in changes})
    if "team" in changes:
        _carry_team_to_entries(ids, changes["team"])
    Member.objects.filter(pk__in=ids).update(**plain)
    if changes.get("rating"):
        set_starting_ratings(dict.fromkeys(ids, changes["rating"]))
    elif "rating" in changes:
        clear_starting_ratings(ids)
    refresh_pages("members", "names")


@transaction.atomic
def set_category(chosen: Collection[Member], category: Category, is_in: bool, by: Member) -> None:
    require_organiser(by)
    _lock(ids := [each.pk for each in chosen])
    put_in(category, ids)
    if not is_in:
        CategoryMember.objects.filter(category=category, member__in=ids).delete()
    refresh_pages("members", "names")


def _lock(ids: Collection[int]) -> list[Member]:
    people = Member.objects.people().select_for_update(no_key=True)
    members = list(people.filter(pk__in=ids).order_by("pk"))
    if len(members) < len(ids) or any(each.status == Member.Status.LEFT for each in members):
        raise Refused(_("Someone has left or been merged since you opened the page."), "stale")
    return members


def _set_name_and_email(member: Member, name: str, email: str, by: Member, now: datetime) -> None:
    if (name, email) == (member.name, member.email):
        return
    if member.login:
        change_details(member, name, email, member.time_zone)
        tell({member} - {by}, "details", reverse("account"), now, who=by.name)
    else:
        rename(member, name)
        readdress([member], {"email": email})
        member.email = email
        member.save()


def _set_guests(members: list[Member], is_guest: bool, by: Member, now: datetime) -> None:
    changing = [each for each in members if each.is_guest != is_guest]
    for member in changing:
        if member.is_organiser:
            raise Refused(_("Remove %(name)s as an organiser first.") % {"name": member})
        member.is_guest = is_guest
        if member.login:
            recheck_sessions(member.pk)
    if is_guest:
        Helper.objects.filter(member__in=changing).delete()
    tell(changing, "made-guest" if is_guest else "made-member", reverse("home"), now, who=by.name)


def _carry_team_to_entries(ids: Collection[int], team: str) -> None:
    """In events that have not started, unless the entry was given a team of its own."""
    coming = Entry.objects.filter(tournament__status=Tournament.Status.OPEN, squad=None)
    coming.filter(member__in=ids, team=F("member__team")).update(team=team)

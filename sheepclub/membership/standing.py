"""Suspending a member, and a member's leaving."""

import re
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from games.live.publish import recheck_sessions, refresh_pages
from games.notices.models import Notice, Preferences
from games.play.actions import challenges, practice, waiting_room
from games.play.models import Match, Proposal
from games.players.actions.roster import set_organiser
from games.players.models import Member
from games.players.permissions import require_organiser
from games.rules.errors import Refused
from tournaments.actions import entries
from tournaments.models import LogEntry
from tournaments.queries.lists import CURRENT


@transaction.atomic
def suspend(member: Member, by: Member, now: datetime) -> None:
    """They are signed out and cannot sign in or be paired. A game under way runs on their clock."""
    require_organiser(by)
    if member.is_organiser:
        raise Refused(_("Remove %(name)s as an organiser first.") % {"name": member})
    active = Member.objects.active().filter(pk=member.pk)
    if active.update(status=Member.Status.SUSPENDED):
        _step_out(member, by, now)


def reinstate(member: Member, by: Member) -> None:
    require_organiser(by)
    suspended = Member.objects.filter(pk=member.pk, status=Member.Status.SUSPENDED)
    suspended.update(status=Member.Status.ACTIVE)
    refresh_pages("members")


@transaction.atomic
def anonymise(member: Member, by: Member, now: datetime) -> None:
    """For good. The results stay, under a number, because other people's ratings rest on them."""
    if member != by:
        require_organiser(by)
    _step_out(member, by, now)
    require_no_match_under_way(member)
    if member.is_organiser:
        set_organiser(member, False, by)
    alias = _("Former member %(number)d") % {"number": member.pk}
    for known_as in sorted({member.name, *member.former_names}, key=len, reverse=True):
        _erase_name(member, known_as, alias)
    member.notices.all().delete()
    member.tokens.all().delete()
    Preferences.objects.filter(member=member).delete()
    Proposal.objects.filter(by__member=member).update(note="")
    member.participations.update(appeal="")
    member.former_names, member.time_zone = [], ""
    member.entries.update(team="")
    member.claims.all().delete()
    member.name, member.login, member.email, member.team = alias, None, "", ""
    member.status, member.is_organiser, member.last_login = Member.Status.LEFT, False, None
    member.set_unusable_password()
    member.save()


def _erase_name(member: Member, name: str, alias: str) -> None:
    # The longer names come first, so that Ann Lee is left alone when Ann goes.
    longer = Member.objects.filter(name__contains=name).exclude(name=name).exclude(pk=member.pk)
    choices = "|".join(map(re.escape, [*longer.values_list("name", flat=True), name]))
    pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w)")
    for line in LogEntry.objects.filter(text__contains=name):
        line.text = pattern.sub(lambda found: alias if found[0] == name else found[0], line.text)
        line.save()
    about = Notice.objects.filter(who__contains=name)
    about.filter(pk__in=[each.pk for each in about if name in pattern.findall(each.who)]).delete()


def require_no_match_under_way(member: Member) -> None:
    if member.participations.filter(match__status=Match.Status.PLAYING).exists():
        raise Refused(_("%(name)s has a match to finish first.") % {"name": member})


def _step_out(member: Member, by: Member, now: datetime) -> None:
    offered = member.challenges.values_list("pk", flat=True)
    for challenge_id in [*offered, *member.guest_seats.values_list("challenge_id", flat=True)]:
        challenges.withdraw(challenge_id, member)
    for entry in member.entries.filter(tournament__status__in=CURRENT):
        entries.leave(entry.tournament_id, member, by, now)
    waiting_room.step_out(member, now)
    practice.abandon(member, now)
    recheck_sessions(member.pk)
    refresh_pages("members", "ladders")

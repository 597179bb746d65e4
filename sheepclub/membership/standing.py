"""Suspending a member, and a member's leaving."""

import re
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from games.chat.actions.moderation import erase_messages_of
from games.live.publish import recheck_sessions, refresh_pages
from games.notices.actions.membership import retract_sign_up
from games.notices.models import NewsReader, Notice, Preferences, Subscription
from games.play.actions import casual, challenges, practice, waiting_room
from games.play.models import Availability, ChosenTerms, Match, Proposal
from games.play.queries import casual_results
from games.players.actions.roster import announce_change, set_organiser
from games.players.models import Invitation, Member
from games.players.permissions import require_organiser
from games.rules.errors import Refused
from games.transfers.actions.jobs import erase_names
from tournaments.actions import entries
from tournaments.actions.common import lock
from tournaments.models import LogEntry, Reply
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
        pass_on_results_of(member, now)


@transaction.atomic
def reinstate(member: Member, by: Member) -> None:
    require_organiser(by)
    suspended = Member.objects.filter(pk=member.pk, status=Member.Status.SUSPENDED)
    if suspended.update(status=Member.Status.ACTIVE):
        announce_change(member, "reinstated", by)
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
    erase_names()
    retract_sign_up(member)
    alias = _("Former member %(number)d") % {"number": member.pk}
    for known_as in sorted({member.name, *member.former_names}, key=len, reverse=True):
        _erase_name(member, known_as, alias)
    member.notices.all().delete()
    member.tokens.all().delete()
    for model in (Preferences, Availability, ChosenTerms, Subscription, NewsReader, Reply):
        model.objects.filter(member=member).delete()
    erase_messages_of(member)
    Proposal.objects.filter(by__member=member).update(note="")
    member.participations.update(appeal="")
    member.former_names, member.time_zone, member.language = [], "", ""
    # Where a team's result rests on theirs, that stands too.
    member.entries.filter(squad=None, tournament__has_team_scores=False).update(team="")
    member.claims.all().delete()
    member.import_changes.all().delete()
    member.categories.clear()
    member.birth_year, member.guardian_email, member.note, member.invited_at = None, "", "", None
    member.helping.all().delete()
    member.captaincies.update(captain=None)
    member.name, member.login, member.email, member.team = alias, None, "", ""
    member.status, member.is_organiser, member.last_login = Member.Status.LEFT, False, None
    member.set_unusable_password()
    member.save()
    pass_on_results_of(member, now)
    refresh_pages("names")


def _erase_name(member: Member, name: str, alias: str) -> None:
    # The longer names come first, so that Ann Lee is left alone when Ann goes.
    longer = Member.objects.filter(name__contains=name).exclude(name=name).exclude(pk=member.pk)
    choices = "|".join(map(re.escape, [*longer.values_list("name", flat=True), name]))
    pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w)")

    def erased(text: str) -> str:
        return pattern.sub(lambda found: alias if found[0] == name else found[0], text)

    for line in LogEntry.objects.filter(text__contains=name):
        line.text = erased(line.text)
        line.save()
    for invitation in Invitation.objects.filter(note__contains=name):
        invitation.note = erased(invitation.note)[:80]
        invitation.save()
    # Others' notices stay, since one may be how an opponent learns that a match is off.
    for notice in Notice.objects.filter(who__contains=name):
        if notice.who != (who := erased(notice.who)):
            notice.who, notice.note = who, ""
            notice.save()


def pass_on_results_of(member: Member, now: datetime) -> None:
    """Those that they were to confirm, now that whether they can has changed."""
    for result in casual_results().filter(opponents__member=member):
        casual.hand_to_organisers_if_stuck(result, now)


def withdraw_from_challenges(member: Member, now: datetime) -> None:
    offered = member.challenges.values_list("pk", flat=True)
    for challenge_id in [*offered, *member.guest_seats.values_list("challenge_id", flat=True)]:
        challenges.withdraw(challenge_id, member, now)


def require_no_match_under_way(member: Member) -> None:
    if member.participations.filter(match__status=Match.Status.PLAYING).exists():
        raise Refused(_("%(name)s has a match to finish first.") % {"name": member})


def _step_out(member: Member, by: Member, now: datetime) -> None:
    withdraw_from_challenges(member, now)
    # Tournaments' locks come before their matches'.
    events = sorted(member.entries.filter(tournament__status__in=CURRENT).values_list("tournament"))
    tournaments = [lock(pk) for (pk,) in events]
    waiting_room.step_out(member, now)
    for tournament in tournaments:
        entries.leave(tournament.pk, member, by, now)
    practice.abandon(member, now)
    recheck_sessions(member.pk)
    refresh_pages("members", "ladders")

"""Tells of changes to membership, which are made in an app that cannot import this one."""

from datetime import datetime
from typing import Any

from django.urls import reverse

from games.live.publish import refresh_members
from games.notices.actions.telling import retract_from_organisers, tell
from games.notices.kinds import FOR_ORGANISERS
from games.players.models import Member


def on_membership_changed(
    member: Member, change: str, by: Member, now: datetime, **_signal: Any
) -> None:
    if change == "signed-up":
        organisers = Member.objects.filter(is_organiser=True)
        tell(organisers, change, _at_the_desk(member), now, who=member.name)
        return
    if change in ("approved", "declined"):
        retract_sign_up(member)
    if change == "dismissed":
        member.notices.filter(kind__in=FOR_ORGANISERS).delete()
        refresh_members(member.pk)
    if member != by:
        # Read afresh, since one who has just been let in could not be told before.
        tell(Member.objects.filter(pk=member.pk), change, reverse("home"), now, who=by.name)


def retract_sign_up(member: Member) -> None:
    retract_from_organisers("signed-up", _at_the_desk(member))


def _at_the_desk(member: Member) -> str:
    return f"{reverse('desk')}#member-{member.pk}"

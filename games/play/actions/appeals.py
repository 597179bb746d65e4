"""Asking for a no-show's forfeit to be taken back, and the organiser's answer."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from games.live.publish import refresh_pages
from games.notices.actions.telling import retract_from_organisers, tell
from games.play.actions import bookings
from games.play.actions.announce import announce_progress
from games.play.actions.endings import (
    lock_and_end_played_out,
    lock_own_and_end_played_out,
    reopen_match,
)
from games.play.actions.notify import tell_players
from games.play.models import Booking, Match
from games.play.queries import forfeit_to_overturn, may_appeal
from games.players.models import Member
from games.rules.errors import Refused


@transaction.atomic
def appeal(match_id: int, member: Member, note: str, now: datetime) -> None:
    """Tell the organisers, once for each player."""
    match, own = lock_own_and_end_played_out(match_id, member.pk)
    if not may_appeal(own, _missed_booking(match)):
        raise Refused(_("You have won this match by forfeit, so there is nothing to appeal."))
    if not own.appeal:
        own.appeal = note
        own.save(update_fields=["appeal"])
        refresh_pages("tournaments", match.page_topic)
        organisers = Member.objects.filter(is_organiser=True)
        tell(organisers, "appeal", match.times_url, now, who=member.name, note=note)


@transaction.atomic
def overturn(match_id: int, now: datetime) -> None:
    """Have the leg arranged anew. For an organiser."""
    match = lock_and_end_played_out(match_id)
    booking = _missed_booking(match)
    _close_appeals(match)
    reopen_match(match, booking.leg)
    bookings.rearrange(booking, now, "overturned")


@transaction.atomic
def uphold(match_id: int, now: datetime) -> None:
    """Turn the appeals down for good, and tell those who made them. For an organiser."""
    match = lock_and_end_played_out(match_id)
    _missed_booking(match)
    asked = set(match.participants.exclude(appeal="").values_list("position", flat=True))
    tell_players(match, "upheld", match.times_url, now, asked)
    _close_appeals(match)
    match.is_ruled = True
    announce_progress(match, now)
    refresh_pages("tournaments")


def _close_appeals(match: Match) -> None:
    retract_from_organisers("appeal", match.times_url)
    match.participants.update(appeal="")


def _missed_booking(match: Match) -> Booking:
    if (booking := forfeit_to_overturn(match)) is None:
        raise Refused(_("This match has no forfeit that can be overturned."), "stale")
    return booking

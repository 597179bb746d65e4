"""Reminding those who owe an answer, and ruling on those who never give one."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from games.live.publish import refresh_pages
from games.notices.actions.telling import retract, send, tell
from games.play.actions.endings import forfeit_match, lock_and_end_played_out
from games.play.actions.notify import CHASERS, drafts_for, path_at_desk, tell_players
from games.play.models import Booking, Match
from games.play.silence import Unarranged, next_reminder, unarranged
from games.players.models import Member, club_settings
from games.players.permissions import require_organiser
from games.players.times import is_at_night
from games.rules.errors import Refused

HOUR = timedelta(hours=1)
# Within this, an organiser's press reminds nobody again.
TOO_SOON = timedelta(hours=6)


@transaction.atomic
def remind_if_due(match_id: int, now: datetime) -> None:
    """Each step is taken once, and only the latest of those that fell while the site was off."""
    match = lock_and_end_played_out(match_id)
    due = match.bookings.filter(chase_at__lte=now)
    found = _unarranged(match, now)
    if not (found and found.booking.is_unarranged and due.filter(pk=found.booking.pk)):
        due.update(chase_at=None)
    elif morning := _after_the_night(found, now):
        due.update(chase_at=morning)
    else:
        due.update(chase_at=(following := next_reminder(found.booking, now)))
        if found.booking.agree_by and now < found.booking.agree_by:
            _remind(found, "chased" if following else "last-call", now)


def remind_all(by: Member, now: datetime) -> int:
    """Returns how many players were reminded. Each match has a short transaction of its own."""
    require_organiser(by)
    count = 0
    for listed in unarranged(now):
        with transaction.atomic():
            match = lock_and_end_played_out(listed.match.pk)
            found = None if match.paused_at else _unarranged(match, now)
            if found and found.booking.is_unarranged:
                last = found.booking.chased_at
                count += 0 if last and now - last < TOO_SOON else _remind(found, "chased", now)
    return count


@transaction.atomic
def note_heard(match_id: int, member_ids: Collection[int]) -> None:
    """They have written in the match's thread, so they are not silent."""
    match = lock_and_end_played_out(match_id)
    seats = match.participants.filter(member__in=member_ids)
    positions = set(seats.values_list("position", flat=True))
    for booking in match.bookings.filter(stage__in=Booking.PENDING):
        if not positions <= set(booking.heard_from):
            booking.heard_from = sorted({*booking.heard_from, *positions})
            booking.save(update_fields=["heard_from"])
            refresh_pages("bookings")


def tell_organisers_if_unanswered(match: Match, now: datetime) -> None:
    """At the deadline. The caller holds the lock."""
    if (found := _unarranged(match, now)) and found.can_be_awarded:
        names = {"who": ", ".join(each.member.name for each in found.silent)}
        tell(
            Member.objects.filter(is_organiser=True),
            "unanswered",
            path_at_desk(match),
            now,
            **names,
        )


@transaction.atomic
def award(match_id: int, now: datetime) -> None:
    """To the one who made offers. As a no-show's forfeit, it can be appealed and overturned."""
    match = lock_and_end_played_out(match_id)
    if not ((found := _unarranged(match, now)) and found.can_be_awarded):
        raise Refused(_("This match no longer waits on one silent side."), "stale")
    absent = {each.position for each in found.silent}
    forfeit_match(match, absent, now)
    match.bookings.filter(pk=found.booking.pk).update(stage=Booking.Stage.MISSED)
    tell_players(match, "never-answered", match.times_url, now, absent)
    tell_players(match, "walkover", match.times_url, now, {*range(1, match.players + 1)} - absent)


def _unarranged(match: Match, now: datetime) -> Unarranged | None:
    return next(iter(unarranged(now, Match.objects.filter(pk=match.pk))), None)


def _after_the_night(found: Unarranged, now: datetime) -> datetime | None:
    """If it is night for someone who is to be reminded, and the next step leaves time to wait."""
    club, booking = club_settings(), found.booking
    zones = [each.member.zone_in(club) for each in found.owing]
    limit = next_reminder(booking, now) or (booking.agree_by or now) - 2 * HOUR
    hours = (now + HOUR * each for each in range(24))
    waking = next((at for at in hours if not any(is_at_night(at, each) for each in zones)), now)
    return waking if now < waking < limit else None


def _remind(found: Unarranged, kind: str, now: datetime) -> int:
    match, owing = found.match, found.owing
    members, path = [each.member for each in found.players], match.times_url
    drafts = drafts_for(members, kind, path, time=found.booking.agree_by)
    for draft, player in zip(drafts, found.players, strict=True):
        offers = (each for each in found.awaiting(player) if not each.is_now)
        draft.offer_id = next((each.offer_id for each in offers), None)
    retract([each.member_id for each in owing], CHASERS, path)
    send((drafts[each.position - 1] for each in owing), now)
    match.bookings.filter(pk=found.booking.pk).update(chased_at=now)
    refresh_pages("bookings")
    return sum(bool(each.member.login) for each in owing)

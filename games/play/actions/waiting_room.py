"""What happens as a booked time nears: the deadline, reminders, the opening and no-shows."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from games.notices.actions.telling import retract
from games.play.actions import bookings
from games.play.actions.announce import announce_progress, announce_state, refresh_players
from games.play.actions.challenges import stand_down
from games.play.actions.chasing import tell_organisers_if_unanswered
from games.play.actions.eligibility import is_over_daily_limit
from games.play.actions.endings import (
    abort_match,
    forfeit_match,
    lock_and_end_played_out,
    lock_own_and_end_played_out,
)
from games.play.actions.moves import put_out
from games.play.actions.notify import all_but, tell_of_leg, tell_players
from games.play.actions.openings import start_leg
from games.play.engagements import engagements
from games.play.models import Booking, Match
from games.players.models import Member
from games.ratings.queries import strengths
from games.rules.errors import Refused

Stage = Booking.Stage


@transaction.atomic
def advance(match_id: int, now: datetime) -> None:
    match = lock_and_end_played_out(match_id)
    booking = match.bookings.filter(due_at__lte=now).first()
    if booking is None or match.paused_at:
        return
    if booking.stage == Stage.ARRANGING:
        _fall_back(booking, now)
    elif booking.stage == Stage.OPEN:
        _end_grace(booking, now)
    elif (booking.at and booking.at > now) or not match.online:
        _remind(booking, now)
    elif not match.is_booked or booking.leg != match.leg + 1:
        # The first leg has run past the second's time.
        bookings.dissolve(booking, now)
        tell_players(match, "second-follows", booking.get_absolute_url(), now)
    elif booking.at and now - booking.at > bookings.patience(match):
        # The site was not running at the time.
        bookings.rearrange(booking, now)
    else:
        _open_room(booking, now)


@transaction.atomic
def arrive(match_id: int, member_id: int, now: datetime) -> None:
    """Note that a player has the board or the waiting room in front of them."""
    match, participant = lock_own_and_end_played_out(match_id, member_id)
    booking = match.bookings.get(leg=match.leg + 1) if match.is_booked else None
    if not match.is_playing or participant.arrived or (booking and not booking.admits(now)):
        return
    participant.arrived = True
    participant.save(update_fields=["arrived"])
    if booking and booking.stage == Stage.OPEN and not (_absent(match) or match.paused_at):
        go_ahead(booking, now)
        return
    announce_state(match, now)
    if booking:
        refresh_players(match)


def go_ahead(booking: Booking, now: datetime) -> None:
    """With whoever has arrived."""
    match = booking.match
    if _absent(match):
        _go_on_without_the_absent(booking, now)
    else:
        _start(match, now)
        tell_players(match, "accepted", match.get_absolute_url(), now)


def _open_room(booking: Booking, now: datetime) -> None:
    match = booking.match
    # Someone who came early may have left again. Pages that are still in view answer at once.
    match.participants.update(arrived=False)
    booking.stage, booking.due_at = Stage.OPEN, now + match.grace
    booking.save()
    tell_players(match, "next-leg" if match.leg else "room-open", booking.get_absolute_url(), now)
    announce_progress(match, now)


@transaction.atomic
def give_up(match_id: int, member_id: int, now: datetime) -> None:
    """Before its time: call off a friendly, or concede a tournament match."""
    match, participant = lock_own_and_end_played_out(match_id, member_id)
    if not match.is_booked or match.leg:
        raise Refused(_("This match has started, or is over."), "too-late")
    if match.official and match.players > 2:
        raise Refused(_("The others will play on without you, if you do not come."))
    if match.official:
        forfeit_match(match, {participant.position}, now)
    else:
        abort_match(match, now)
    kind = "conceded" if match.official else "called-off"
    tell_players(match, kind, match.times_url, now, all_but(match, participant.position))


def step_out(member: Member, now: datetime) -> None:
    """For someone who is suspended or leaving. A larger tournament table goes on without them."""
    booked = Match.objects.filter(participants__member=member, is_booked=True, leg=0)
    for match in booked.exclude(official=True, players__gt=2).order_by("pk"):
        give_up(match.pk, member.pk, now)


def _fall_back(booking: Booking, now: datetime) -> None:
    match, path = booking.match, booking.get_absolute_url()
    # A player may have agreed another match for that time meanwhile.
    bookings.refit_fallback(booking, now)
    if booking.at is None:
        abort_match(match, now)
        tell_players(match, "called-off", path, now)
    else:
        bookings.fix(booking, booking.at, now, is_agreed=False)
        if not match.is_reported:
            tell_of_leg(booking, "fell-back", now, time=booking.at)
            tell_organisers_if_unanswered(match, now)


def _remind(booking: Booking, now: datetime) -> None:
    assert booking.at
    # Only the latest, and only if it is still true, should the site have been off for a while.
    for kind, ahead in bookings.REMINDERS.items():
        if ahead / 2 < booking.at - now <= ahead and not booking.match.is_reported:
            tell_of_leg(booking, kind, now, time=booking.at)
    booking.due_at = bookings.next_step(booking, now)
    booking.save()
    refresh_players(booking.match)


def _end_grace(booking: Booking, now: datetime) -> None:
    match = booking.match
    missing = match.participants.filter(arrived=False).select_related("member")
    others = (each for player in missing for each in engagements(player.member, now))
    if any(each.match.official and not each.booking and each.holds_player(now) for each in others):
        # Two leagues can share a fallback time, and nobody can play both at once.
        match.bookings.filter(pk=booking.pk).update(due_at=now + match.grace)
        refresh_players(match)
    else:
        go_ahead(booking, now)


def _go_on_without_the_absent(booking: Booking, now: datetime) -> None:
    match = booking.match
    absent = _absent(match)
    booking.stage, booking.due_at = Stage.MISSED, None
    booking.save()
    present, is_leg_two = set(range(1, match.players + 1)) - absent, match.leg > 0
    # A first leg needs two players. Of a second, one player can still win that leg alone.
    if len(present) < (1 if is_leg_two else 2):
        forfeit_match(match, absent, now)
        tell_players(match, "missed", match.times_url, now, absent)
        tell_players(match, "walkover", match.times_url, now, present)
    else:
        _start(match, now)
        put_out(match, absent, now)
        if is_leg_two:
            tell_players(match, "missed-leg", match.times_url, now, absent)
            tell_players(match, "walkover-leg", match.times_url, now, present)


def _absent(match: Match) -> set[int]:
    return set(match.participants.filter(arrived=False).values_list("position", flat=True))


def _start(match: Match, now: datetime) -> None:
    players = list(match.participants.select_related("member"))
    members = [each.member for each in players]
    stand_down(match, members, now)
    retract([each.pk for each in members], ["room-open", "next-leg"], match.times_url)
    if match.leg == 0:
        # It may have been arranged weeks ago, and it counts on the day that it is played.
        match.rated &= match.official or not is_over_daily_limit(members, now)
        match.opened_at = now
        standing = strengths(match.game, match.variant, [each.pk for each in members])
        for each in players:
            each.rating = each.rating and round(standing[each.member_id].rating)
            each.save(update_fields=["rating"])
    start_leg(match, now)

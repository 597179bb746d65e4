"""Keeping a match's times. The caller holds the match's lock."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count

from games.live.publish import refresh_pages
from games.play.actions.announce import announce_progress
from games.play.actions.notify import stop_chasing, tell_of_leg, tell_players
from games.play.models import Booking, Match, Proposal
from games.play.models.bookings import DOORS_OPEN
from games.play.silence import next_reminder
from games.play.suggestions import diaries_of
from games.players.models import Club, Member
from games.players.times import is_at_night, later
from games.rules.availability import Diary, Span

DAY, WEEK = timedelta(days=1), timedelta(days=7)
REMINDERS = {"in-a-day": DAY, "soon": DOORS_OPEN}
WARNING = timedelta(hours=1)
TIME_TO_REARRANGE = timedelta(days=2)
# How long leg two waits while the players talk about giving it its own time.
HOLD = timedelta(minutes=5)


@dataclass(frozen=True)
class Window:
    """What players must arrange their match within. With no fallback, the deadline calls it off."""

    agree_by: datetime
    fallback_at: datetime | None
    latest: datetime | None = None


def deadline_before(fallback_at: datetime, now: datetime, notice: timedelta = DAY) -> datetime:
    """`notice` ahead of the fallback, but never more than halfway back to now."""
    return fallback_at - min(notice, (fallback_at - now) / 2)


def book(
    matches: Iterable[Match], window: Window, now: datetime, tables: Sequence[Sequence[Member]] = ()
) -> list[Booking]:
    """For new matches that were made with `is_booked`.

    Given the players of each, its fallback moves within the window to a time that suits them.
    """
    times = {"at": window.fallback_at, "agree_by": window.agree_by, "latest": window.latest}
    made = [Booking(match=match, **times, asked_at=now, changed_at=now) for match in matches]
    if tables and (usual := window.fallback_at) and window.latest:
        diaries = diaries_of([member for table in tables for member in table], ())
        span = Span(max(min(usual, now + TIME_TO_REARRANGE), usual - 2 * WEEK), window.latest)
        for booking, table in zip(made, tables, strict=True):
            seated = [diaries[each.pk] for each in table]
            booking.usual_at, booking.at = usual, span.fallback(seated, usual)
            if booking.at < usual:
                notice = usual - window.agree_by
                booking.agree_by = _by_day(deadline_before(booking.at, now, notice), seated, now)
    for booking in made:
        booking.due_at, booking.chase_at = booking.agree_by, next_reminder(booking, now)
    return Booking.objects.bulk_create(made)


def _by_day(deadline: datetime, diaries: Sequence[Diary], now: datetime) -> datetime:
    """On the hour, and if possible before the night."""
    hour = deadline.replace(minute=0, second=0, microsecond=0)
    earlier = (at for back in range(12) if (at := hour - back * WARNING) > now + WARNING)
    by_day = (at for at in earlier if not any(is_at_night(at, each.zone) for each in diaries))
    return next(by_day, deadline)


def refit_fallback(booking: Booking, now: datetime) -> bool:
    """To its players' diaries as they are now, and say if it has moved. The deadline stays."""
    usual, deadline, was = booking.usual_at, booking.agree_by, booking.at
    if not (booking.is_unarranged and usual and deadline and was and booking.latest) or was <= now:
        return False
    players = [each.member for each in booking.match.read_players()]
    diaries = diaries_of(players, [booking.match_id])
    span = Span(max(now, min(was, deadline + DAY / 2)), booking.latest)
    at = span.fallback([diaries[each.pk] for each in players], usual)
    if at != was and at > deadline:
        booking.at = at
        save(booking, now)
    return booking.at != was


def fix(booking: Booking, at: datetime, now: datetime, is_agreed: bool) -> None:
    match = booking.match
    booking.stage, booking.at, booking.is_agreed = Booking.Stage.FIXED, at, is_agreed
    booking.due_at, booking.dropped_at, booking.chase_at = next_step(booking, now), None, None
    stop_chasing(booking)
    if is_agreed:
        _lapse_proposals(booking)
    if booking.leg == match.leg + 1 and (match.is_booked or match.next_leg_at):
        _wait_for_booking(match)
    for second in match.bookings.filter(leg__gt=booking.leg, at__lte=at):
        dissolve(second, now)
        tell_players(match, "second-follows", second.get_absolute_url(), now)
    save(booking, now)


def next_step(booking: Booking, now: datetime) -> datetime | None:
    """The next reminder, or else the time itself. On a real board nothing happens at that."""
    assert booking.at
    coming = (booking.at - ahead for ahead in REMINDERS.values() if booking.at - ahead > now)
    return next(coming, booking.at if booking.match.online else None)


def rearrange(booking: Booking, now: datetime, notice: str = "to-arrange") -> None:
    """Start again, falling back on the same time of day a few days on."""
    zone, was = Club.objects.get().zone, booking.at or now
    days = (later(was, DAY * number, zone) for number in count())
    fallback = next(each for each in days if each >= now + TIME_TO_REARRANGE)
    _note_dropped(booking)
    booking.stage, booking.at, booking.is_agreed = Booking.Stage.ARRANGING, fallback, False
    booking.agree_by = booking.due_at = fallback - DAY
    booking.asked_at, booking.heard_from, booking.chased_at, booking.usual_at = now, [], None, None
    booking.chase_at = next_reminder(booking, now)
    refresh_pages("bookings")
    booking.latest = booking.latest and max(booking.latest, fallback + DAY)
    _wait_for_booking(booking.match)
    for second in booking.match.bookings.filter(leg__gt=booking.leg):
        _keep_if_after(second, fallback, now)
    save(booking, now)
    tell_of_leg(booking, notice, now)


def _keep_if_after(second: Booking, first_at: datetime, now: datetime) -> None:
    """A forfeit that is being overturned has closed it, so either way it is opened again."""
    if second.at and second.at > first_at:
        second.stage, second.due_at = Booking.Stage.FIXED, next_step(second, now)
        second.sequence, second.changed_at = second.sequence + 1, now
        second.save()
        return
    if second.at:
        tell_players(second.match, "second-follows", second.get_absolute_url(), now)
    dissolve(second, now)


def _note_dropped(booking: Booking) -> None:
    if booking.stage != Booking.Stage.ARRANGING:
        booking.dropped_at = booking.at or booking.dropped_at


def give_back(match: Match, stood: timedelta, now: datetime) -> None:
    """After play has stood still: nobody forfeits for a time that could not be kept."""
    booking = match.bookings.filter(leg=match.leg + 1).first() if match.is_booked else None
    if booking is None or booking.due_at is None or not match.online:
        return
    # Too close for anyone to have been warned, or past.
    is_upon_them = booking.at is not None and booking.at <= now + WARNING
    is_past_deadline = booking.stage == Booking.Stage.ARRANGING and booking.due_at <= now
    if stood > patience(match) and booking.at and (is_upon_them or is_past_deadline):
        rearrange(booking, now)
    elif booking.stage == Booking.Stage.OPEN or (is_past_deadline and booking.at is None):
        match.bookings.filter(pk=booking.pk).update(due_at=booking.due_at + stood)


def patience(match: Match) -> timedelta:
    """How long players can be expected to wait for the site."""
    return max(match.grace, DOORS_OPEN)


def dissolve(booking: Booking, now: datetime) -> None:
    """Let a second leg follow the first after all."""
    _note_dropped(booking)
    booking.stage, booking.at, booking.due_at = Booking.Stage.ARRANGING, None, None
    booking.agree_by = booking.chase_at = None
    booking.is_agreed = False
    booking.sequence, booking.changed_at = booking.sequence + 1, now
    booking.save()


def await_next_leg(match: Match, now: datetime) -> None:
    """At the end of a leg that is not the last."""
    match.next_leg_at = now + match.leg_interval
    booking = next((each for each in match.bookings.all() if each.leg == match.leg + 1), None)
    if booking and booking.at and booking.at > match.next_leg_at:
        _wait_for_booking(match)
    elif booking and booking.at:
        dissolve(booking, now)
    elif booking and any(each.is_open(now) for each in booking.proposals.all()):
        match.next_leg_at = max(match.next_leg_at, now + HOLD)


def close(match: Match, up_to_leg: int, now: datetime) -> None:
    """When a leg starts, or the match ends."""
    match.is_booked = False
    for booking in match.bookings.all():
        if booking.leg > up_to_leg or not booking.is_pending:
            continue
        booking.stage, booking.due_at, booking.chase_at = Booking.Stage.OVER, None, None
        stop_chasing(booking)
        booking.sequence, booking.changed_at = booking.sequence + 1, now
        booking.save()
        _lapse_proposals(booking)


def save(booking: Booking, now: datetime) -> None:
    booking.sequence, booking.changed_at = booking.sequence + 1, now
    booking.save()
    announce_progress(booking.match, now)


def _wait_for_booking(match: Match) -> None:
    match.is_booked, match.next_leg_at = True, None
    match.participants.update(arrived=False, ready=False)


def _lapse_proposals(booking: Booking) -> None:
    booking.proposals.filter(status=Proposal.Status.OPEN).update(status=Proposal.Status.LAPSED)

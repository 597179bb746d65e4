"""Turns a full challenge for a later time into a booked match."""

from datetime import datetime, timedelta

from games.live.publish import refresh_pages
from games.play.actions import bookings
from games.play.actions.notify import tell_players
from games.play.actions.openings import create_matches
from games.play.models import Challenge, Match, Proposal
from games.players.models import Member
from games.players.permissions import is_held_to_phrases

BOOKED_GRACE = timedelta(minutes=10)
TIME_TO_AGREE = timedelta(days=7)


def book_friendly(offer: Challenge, at: datetime, seated: list[Member], now: datetime) -> Match:
    """The host's time is agreed, unless someone wants another. It then stays on offer."""
    grace = max(offer.grace, BOOKED_GRACE)
    [match] = create_matches(offer, [seated], now, is_booked=True, grace=grace)
    window = bookings.Window(max(at, now + TIME_TO_AGREE), None)
    if offer.fallback_at and offer.fallback_at > now:
        window = bookings.Window(
            bookings.deadline_before(offer.fallback_at, now), offer.fallback_at
        )
    [booking] = bookings.book([match], window, now)
    refresh_pages("bookings")
    unwilling = [guest.member for guest in offer.guests.filter(wants_other_time=True)]
    booking.proposals.create(
        by=match.participants.get(member=offer.host),
        at=at,
        note="" if is_held_to_phrases(offer.host, seated) else offer.note,
        accepted=[place for place, each in enumerate(seated, start=1) if each not in unwilling],
        status=Proposal.Status.OPEN if unwilling else Proposal.Status.AGREED,
        made_at=now,
    )
    if not unwilling:
        bookings.fix(booking, at, now, is_agreed=True)
    tell_players(match, "to-arrange" if unwilling else "agreed", match.times_url, now, time=at)
    return match

"""Reads players' diaries, from which the best times for a table are found."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date, datetime, timedelta

from games.play.models import Availability, Booking, Match, Participant
from games.players.models import Member, club_settings
from games.rules.availability import USUAL_HOURS, Diary, Span, Suggestion

# The other player needs time to see an offer.
NOTICE = timedelta(hours=6)
LOOKS_AHEAD = timedelta(days=7)


def diaries_of(members: Collection[Member], apart_from: Collection[int]) -> dict[int, Diary]:
    """By member id, in three queries. `apart_from` are the matches that are being arranged."""
    ids, club = [each.pk for each in members], club_settings()
    rows = Availability.objects.filter(member__in=ids).values_list("member", "hours", "days_away")
    painted = {pk: (hours, away) for pk, hours, away in rows}
    seats = Participant.objects.filter(
        member__in=ids,
        match__status=Match.Status.PLAYING,
        match__bookings__stage__in=Booking.PENDING,
    )
    taken, spared = defaultdict(list), set(apart_from)
    for pk, match_id, at in seats.values_list("member", "match", "match__bookings__at"):
        if at and match_id not in spared:
            taken[pk].append(at)
    return {
        each.pk: Diary(
            each.zone_in(club),
            frozenset(hours) or USUAL_HOURS,
            frozenset(map(date.fromisoformat, away)),
            tuple(taken[each.pk]),
        )
        for each in members
        for hours, away in [painted.get(each.pk, ((), ()))]
    }


def suggestions(booking: Booking, players: Sequence[Member], now: datetime) -> list[Suggestion]:
    """The three best times, or the nearest misses. `players` are in order of position."""
    last = booking.latest or booking.at or now + LOOKS_AHEAD
    diaries = diaries_of(players, [booking.match_id])
    span = Span(now + min(NOTICE, max(last - now, timedelta(minutes=4)) / 4), last)
    return span.suggest([diaries[each.pk] for each in players])

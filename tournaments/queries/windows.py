"""The time within which a league's players arrange each round."""

from datetime import datetime, time, timedelta, tzinfo

from games.play.actions.bookings import Window, deadline_before
from games.players.models import Club
from games.players.times import is_at_night, later
from tournaments.models import Round, Tournament

USUAL_FALLBACK = time(19)
# So that a window closes at 22:00, whatever minute its round was started at.
REST_OF_THE_EVENING = timedelta(hours=3)
# A laid-out fallback that is closer than this is no use to a round that has started late.
SHORTEST = timedelta(hours=1)
# For a play-off or a replay, when the round's own window is nearly over.
EXTENSION = timedelta(days=3)


def usual_fallback(start: datetime, length: timedelta, zone: tzinfo) -> datetime:
    """The last evening of the window."""
    end = later(start, length, zone).astimezone(zone)
    evening = datetime.combine(end.date(), USUAL_FALLBACK, zone)
    return evening if evening < end else evening - timedelta(days=1)


def times_for_new_round(tournament: Tournament, number: int, now: datetime) -> dict[str, datetime]:
    planned = tournament.round_times.filter(number=number).first()
    if not tournament.window_days or (planned and planned.fallback_at is None):
        return {}
    zone, length = Club.objects.get().zone, timedelta(days=tournament.window_days)
    if planned and planned.fallback_at and planned.fallback_at > now + SHORTEST:
        fallback, end = planned.fallback_at, later(planned.starts_at, length, zone)
    else:
        fallback = usual_fallback(now, length, zone)
        if fallback < now + SHORTEST:
            fallback = later(fallback, timedelta(days=1), zone)
        end = fallback + REST_OF_THE_EVENING
    return {"fallback_at": fallback, "closes_at": max(end, fallback)}


def window_for_new_table(round_: Round, now: datetime) -> Window | None:
    fallback, closes_at = round_.fallback_at, round_.closes_at
    if fallback is None or closes_at is None:
        return None
    if now > round_.started_at and fallback < now + timedelta(days=1):
        zone = Club.objects.get().zone
        fallback = usual_fallback(now, EXTENSION, zone)
        closes_at = max(closes_at, fallback + REST_OF_THE_EVENING)
    notice = round_.tournament.agreement_notice
    agree_by = deadline_before(fallback, now, notice)
    if agree_by > fallback - notice:
        # Halfway back could be any minute of the night.
        zone, hour = Club.objects.get().zone, timedelta(hours=1)
        hours = (fallback - each * hour for each in range((fallback - agree_by) // hour, 0, -1))
        agree_by = next((each for each in hours if not is_at_night(each, zone)), agree_by)
    return Window(agree_by, fallback, closes_at)

"""Telling one night of a season from the next."""

from datetime import datetime, time, timedelta

from games.players.models import Club
from tournaments.models import Tournament

NIGHT_ENDS = time(5)


def next_dawn(now: datetime) -> datetime:
    club = Club.objects.get()
    today = datetime.combine(club.day_at(now), NIGHT_ENDS, club.zone)
    return today if today > now else today + timedelta(days=1)


def is_later_night(tournament: Tournament, number: int, now: datetime) -> bool:
    """Whether a round has been played tonight, and this one is laid out for a night to come."""
    if not tournament.system.is_open_ended or number > tournament.rounds_planned:
        return False
    latest, planned = tournament.rounds.last(), tournament.round_times.filter(number=number).first()
    return bool(latest and planned and now < next_dawn(latest.started_at) < planned.starts_at)

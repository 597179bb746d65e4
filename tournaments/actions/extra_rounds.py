"""A season's times and absences belong to nights, so they move on when a night has a round more."""

from datetime import datetime

from django.db.models import F

from tournaments.models import ByeRequest, Round, Tournament
from tournaments.queries.club_nights import is_later_night

# Out of the way, since each number is unique at every step of an UPDATE.
ASIDE = 10_000


def make_room(tournament: Tournament, number: int, now: datetime) -> None:
    _move(tournament, number, 1, now)


def close_up(undone: Round, now: datetime) -> None:
    tournament, number = undone.tournament, undone.number
    asked = ByeRequest.objects.filter(entry__tournament=tournament, round=number)
    is_unplanned = not (tournament.round_times.filter(number=number).exists() or asked.exists())
    if is_unplanned and is_later_night(tournament, number + 1, undone.started_at):
        _move(tournament, number + 1, -1, now)


def _move(tournament: Tournament, first: int, step: int, now: datetime) -> None:
    times = tournament.round_times.filter(number__gte=first)
    times.update(sequence=F("sequence") + 1, changed_at=now)
    asked = ByeRequest.objects.filter(entry__tournament=tournament, round__gte=first)
    for rows, field in ((times, "number"), (asked, "round")):
        rows.update(**{field: F(field) + ASIDE})
        rows.update(**{field: F(field) - ASIDE + step})

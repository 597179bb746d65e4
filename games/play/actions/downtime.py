"""Gives the time for which the site was down back to clocks and deadlines."""

from datetime import datetime
from typing import Any

from django.db.models import F, Q

from games.live.uptime import LONG_OUTAGE, TIME_TO_RECONNECT
from games.play.actions import bookings
from games.play.actions.endings import abort_match, lock_all_and_end_played_out
from games.play.models import Game, Match


def give_back(since: datetime, now: datetime, **_signal: Any) -> None:
    stood = now - since + TIME_TO_RECONNECT
    running = Match.objects.filter(status=Match.Status.PLAYING, online=True, paused_at=None)
    is_near = Q(bookings__due_at__lte=now + bookings.WARNING, is_booked=True)
    # So that no move can write over the change.
    locked = [each for each in lock_all_and_end_played_out(running) if each.is_playing]
    near = set(running.filter(is_near).values_list("pk", flat=True))
    for match in locked:
        if match.pk in near:
            bookings.give_back(match, stood, now)
        elif (
            now - since > LONG_OUTAGE
            and match.pace == Match.Pace.LIVE
            and not (match.official or match.is_booked)
        ):
            abort_match(match, since)
    games = Game.objects.filter(match__in=running, status=Game.Status.PLAYING)
    games.update(clock_since=F("clock_since") + stood, deadline=F("deadline") + stood)
    running.update(next_leg_at=F("next_leg_at") + stood, version=F("version") + 1)

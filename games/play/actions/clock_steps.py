"""Keeps clocks and countdowns running when the system clock is set back."""

from datetime import timedelta
from typing import Any

from django.db.models import F

from games.play.actions.locks import lock_matches
from games.play.models import Challenge, Game, Match


def move_countdowns_back(by: timedelta, **_signal: Any) -> None:
    """Agreed times stay, with their waiting rooms. A paused match catches up when it resumes."""
    running = Match.objects.filter(status=Match.Status.PLAYING, online=True, paused_at=None)
    lock_matches(running)
    games = Game.objects.filter(match__in=running, status=Game.Status.PLAYING)
    games.update(clock_since=F("clock_since") - by, deadline=F("deadline") - by)
    running.update(
        next_leg_at=F("next_leg_at") - by,
        bots_due_at=F("bots_due_at") - by,
        version=F("version") + 1,
    )
    # One that is locked is being taken up, and waiting for it here could deadlock.
    offers = Challenge.objects.filter(proposed_at=None).select_for_update(skip_locked=True)
    unlocked = list(offers.values_list("pk", flat=True))
    Challenge.objects.filter(pk__in=unlocked).update(expires_at=F("expires_at") - by)

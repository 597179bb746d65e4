"""Keeps round timers and breaks running when the system clock is set back."""

from datetime import timedelta
from typing import Any

from django.db.models import F

from tournaments.actions.common import refresh
from tournaments.actions.progress import schedule_next_round
from tournaments.models import Tournament


def move_countdowns_back(by: timedelta, **_signal: Any) -> None:
    """Laid-out times stay. A paused tournament catches up when it resumes."""
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING, paused_at=None)
    for tournament in running.select_for_update().order_by("pk"):
        unfinished = tournament.rounds.filter(ended_at=None)
        unfinished.update(timer_ends_at=F("timer_ends_at") - by)
        if not tournament.system.has_rounds:
            tournament.entries.update(free_since=F("free_since") - by)
            running.filter(pk=tournament.pk).update(next_round_at=F("next_round_at") - by)
        # While a round is on, the next can only be waiting for its laid-out time.
        if tournament.next_round_at and not unfinished.exists():
            schedule_next_round(tournament, tournament.next_round_at - by)
            tournament.save()
        refresh(tournament)

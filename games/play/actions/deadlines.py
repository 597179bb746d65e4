"""Flags, no-shows, booked times, reminders, second legs and old challenges."""

from datetime import datetime

from games.live.sweeps import sweep_each
from games.live.uptime import sweep_time
from games.play.actions.challenges import expire
from games.play.actions.chasing import remind_if_due
from games.play.actions.moves import enforce_deadline
from games.play.actions.openings import start_leg_if_due
from games.play.actions.waiting_room import advance
from games.play.models import Booking, Challenge, Game, Match


def sweep(now: datetime | None = None) -> None:
    """Safe to run twice, or twice at once: each action checks again under its lock."""
    if (due := sweep_time(now)) is None:
        return
    overdue = Game.objects.filter(deadline__lte=due, match__paused_at=None).order_by("deadline")
    sweep_each(overdue.values_list("match_id", flat=True), enforce_deadline, now)
    waiting = Match.objects.filter(next_leg_at__lte=due, paused_at=None)
    sweep_each(waiting.values_list("pk", flat=True), start_leg_if_due, now)
    booked = Booking.objects.filter(due_at__lte=due, match__paused_at=None).order_by("due_at")
    sweep_each(booked.values_list("match_id", flat=True), advance, now)
    silent = Booking.objects.filter(chase_at__lte=due, match__paused_at=None)
    sweep_each(silent.values_list("match_id", flat=True), remind_if_due, now)
    old = Challenge.objects.filter(expires_at__lte=due)
    sweep_each(old.values_list("pk", flat=True), expire, now)

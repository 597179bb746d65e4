"""Notices when the site has been down, so that the time can be given back."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from games.live.models import Outage, Uptime

logger = logging.getLogger(__name__)

BEAT = timedelta(seconds=0.5)
DOWN_AFTER = timedelta(seconds=2)
# Given back on top, for phones to find the site again.
TIME_TO_RECONNECT = timedelta(seconds=5)
# After this, the players have gone.
LONG_OUTAGE = timedelta(minutes=15)

# Sent with `since` and `now`, inside the transaction that ends the outage.
site_was_down = Signal()
_beaten_at: datetime | None = None


def beat(now: datetime | None = None) -> None:
    global _beaten_at
    with transaction.atomic():
        found = Uptime.objects.select_for_update().filter(pk=1).first()
        # Read under the lock, since another process may have just given this outage back.
        now = now or timezone.now()
        uptime = found or Uptime.objects.get_or_create(pk=1, defaults={"alive_at": now})[0]
        if now - uptime.alive_at > (DOWN_AFTER if _beaten_at else 2 * BEAT):
            site_was_down.send(Uptime, since=uptime.alive_at, now=now)
            Outage.objects.create(began_at=uptime.alive_at, ended_at=now)
            logger.info("Gave back %s for which the site was down", now - uptime.alive_at)
        uptime.alive_at = now
        uptime.save()
    _beaten_at = now


def is_beat_late() -> bool:
    """Does no I/O, so the event loop may ask."""
    return _beaten_at is not None and timezone.now() - _beaten_at > DOWN_AFTER


def beat_if_late() -> None:
    """Before a move is judged, which may be the first thing to happen after an outage."""
    if is_beat_late():
        beat()


def sweep_time(now: datetime | None = None) -> datetime | None:
    """The moment up to which deadlines may be enforced. None while the site is down."""
    now = now or timezone.now()
    for uptime in Uptime.objects.filter(pk=1):
        return min(now, uptime.alive_at) if now - uptime.alive_at <= DOWN_AFTER else None
    return now

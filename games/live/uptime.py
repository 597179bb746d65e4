"""Notices when the site has been down, or its clock set back, so that no game pays for it."""

import logging
import time
from datetime import datetime, timedelta

from django.conf import settings
from django.db import connection, transaction
from django.dispatch import Signal
from django.utils import timezone

from games.live.models import Outage, Uptime

logger = logging.getLogger(__name__)

BEAT = timedelta(seconds=0.5)
DOWN_AFTER = timedelta(seconds=2)
# Machines' clocks may differ by this much without one of them being taken to have been set back.
SKEW = timedelta(seconds=2)
# Given back on top, for phones to find the site again.
TIME_TO_RECONNECT = timedelta(seconds=5)
# After this, the players have gone.
LONG_OUTAGE = timedelta(minutes=15)

# Sent with `since` and `now`, inside the transaction that ends the outage.
site_was_down = Signal()
# Sent with `by`, inside the transaction that follows the step. Countdowns must move back as far.
clock_was_set_back = Signal()
_beaten_at: datetime | None = None


def beat(now: datetime | None = None) -> None:
    global _beaten_at
    moment = now or timezone.now()
    if not (_beaten_at and _beat_as_usual(moment)):
        moment = _beat_under_lock(now)
    _beaten_at = moment


def is_beat_late() -> bool:
    """Does no I/O, so the event loop may ask."""
    return _beaten_at is not None and not -SKEW <= timezone.now() - _beaten_at <= DOWN_AFTER


def beat_if_late() -> None:
    """Before a move is judged, which may be the first thing to happen after an outage or a step."""
    if is_beat_late():
        beat()


def sweep_time(now: datetime | None = None) -> datetime | None:
    """The moment up to which deadlines may be enforced. None while the site is down."""
    now = now or timezone.now()
    if (alive_at := _alive_at()) is None:
        return now
    return min(now, alive_at) if now - alive_at <= DOWN_AFTER else None


def is_keeping_time(now: datetime | None = None) -> bool:
    """Whether a sweep on this machine would enforce deadlines, and by the clock that set them."""
    alive_at = _alive_at()
    return alive_at is not None and -SKEW <= (now or timezone.now()) - alive_at <= DOWN_AFTER


def _alive_at() -> datetime | None:
    return Uptime.objects.filter(pk=1).values_list("alive_at", flat=True).first()


def _beat_as_usual(now: datetime) -> bool:
    """One statement, since an idle site does little else. False if there is more to be done."""
    earliest, latest = map(connection.ops.adapt_datetimefield_value, (now - DOWN_AFTER, now))
    # In a transaction, so as to take its turn among SQLite's writers.
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(
            "UPDATE live_uptime SET alive_at = %s WHERE id = 1 AND alive_at BETWEEN %s AND %s",
            [latest, earliest, latest],
        )
        return cursor.rowcount == 1


def _beat_under_lock(now: datetime | None) -> datetime:
    seen = _alive_at()
    if settings.REDIS_URL and seen and seen - (now or timezone.now()) > SKEW:
        # Another machine may still keep the later time, and then it will beat meanwhile.
        time.sleep(DOWN_AFTER.total_seconds())
    with transaction.atomic():
        found = Uptime.objects.select_for_update().filter(pk=1).first()
        # Read under the lock, since another process may have just dealt with this gap.
        now = now or timezone.now()
        uptime = found or Uptime.objects.get_or_create(pk=1, defaults={"alive_at": now})[0]
        gap = now - uptime.alive_at
        if gap > (DOWN_AFTER if _beaten_at else 2 * BEAT):
            site_was_down.send(Uptime, since=uptime.alive_at, now=now)
            Outage.objects.create(began_at=uptime.alive_at, ended_at=now)
            logger.info("Gave back %s for which the site was down", gap)
        elif gap < -SKEW and uptime.alive_at == seen:
            # A process that has just started has been down too, for nobody knows how long.
            by = -gap if _beaten_at else -gap - TIME_TO_RECONNECT
            clock_was_set_back.send(Uptime, by=by)
            logger.warning("The system clock was set back by %s. Play carries on.", -gap)
        elif gap < timedelta(0):
            if gap < -SKEW:
                logger.warning("This machine's clock is %s behind another's. Set them alike.", -gap)
            return now
        uptime.alive_at = now
        uptime.save()
    return now

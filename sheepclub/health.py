"""Whether each part of the site is working."""

import time
from contextlib import suppress
from typing import NamedTuple

from celery import shared_task
from celery.beat import Scheduler
from django.core.cache import cache
from django.db import DatabaseError, InterfaceError, connection
from redis import RedisError

DEAD_AFTER_SECONDS = 10


class Checks(NamedTuple):
    database: bool
    cache: bool
    beat: bool
    # Beat sends the task that shows this, so it also fails while beat is dead.
    worker: bool


def check() -> Checks:
    has_database, pulses = False, None
    with suppress(DatabaseError, InterfaceError), connection.cursor() as cursor:
        cursor.execute("SELECT 1")
        has_database = True
    with suppress(RedisError):
        pulses = cache.get_many(["pulse.beat", "pulse.worker"])
    beat, worker = (f"pulse.{name}" in (pulses or ()) for name in ("beat", "worker"))
    return Checks(has_database, pulses is not None, beat, worker)


def _pulse(name: str) -> None:
    with suppress(RedisError):
        cache.set(f"pulse.{name}", time.time(), DEAD_AFTER_SECONDS)


@shared_task
def pulse() -> None:
    _pulse("worker")


class PulsingScheduler(Scheduler):
    """It keeps no file, since the schedule has no state worth one."""

    def apply_entry(self, entry: object, producer: object = None) -> None:
        if entry.task == pulse.name:  # type: ignore[attr-defined]
            _pulse("beat")
        super().apply_entry(entry, producer)

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery's own wakes 10 ms early and then spins, holding the interpreter from the moves."""
        return n

"""Whether each part of the site is working."""

import time
from contextlib import suppress
from typing import NamedTuple

from celery import shared_task
from django.core.cache import cache
from django.db import DatabaseError, InterfaceError, connection, transaction
from redis import RedisError

from games.live import disk, uptime

DEAD_AFTER_SECONDS = 10
LOW_DISK_BYTES = 200 * 1024**2


class Checks(NamedTuple):
    database: bool
    cache: bool
    beat: bool
    # Beat sends the task that shows this, so it also fails while beat is dead.
    worker: bool
    disk: bool


def check() -> Checks:
    has_database, has_cache, has_space = False, False, disk.free_bytes() >= disk.FULL_BELOW_BYTES
    try:
        _try_database()
        has_database = True
    except (DatabaseError, InterfaceError) as error:
        if disk.is_disk_full(error):
            has_database, has_space = True, False
    recent: set[str] = set()
    with suppress(RedisError):
        recent, has_cache = _recent("beat", "worker", "disk-full"), True
    has_space &= "disk-full" not in recent
    return Checks(has_database, has_cache, "beat" in recent, "worker" in recent, has_space)


def note(name: str) -> None:
    """Record for every process that this has just happened."""
    with suppress(RedisError):
        cache.set(f"pulse.{name}", time.time(), DEAD_AFTER_SECONDS)


def note_disk_full() -> None:
    """A write can fail on a disk that shows free space, as it does under a quota."""
    note("disk-full")


@shared_task
def pulse() -> None:
    """A worker counts only while its sweeps may enforce deadlines."""
    with suppress(DatabaseError, InterfaceError):
        if uptime.is_keeping_time():
            note("worker")


def _recent(*names: str) -> set[str]:
    """The cache's own expiry will not do, since it waits for a clock that has been set back."""
    found, now = cache.get_many([f"pulse.{name}" for name in names]), time.time()
    return {name for name in names if abs(now - found.get(f"pulse.{name}", 0)) < DEAD_AFTER_SECONDS}


def _try_database() -> None:
    with connection.cursor() as cursor:
        if connection.vendor != "postgresql":
            cursor.execute("SELECT 1")
            return
        # PostgreSQL does not tell its free space, so it is made to write a small temporary file.
        with transaction.atomic():
            cursor.execute("SET LOCAL work_mem = '64kB'")
            cursor.execute("SELECT count(*) FROM generate_series(1, 5000)")

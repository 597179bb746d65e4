"""The thread that records that the site is up, and makes SQLite's checkpoints between beats."""

import logging
from itertools import count
from threading import Event

from django.db import DatabaseError, InterfaceError, connection

from games.live import uptime

logger = logging.getLogger(__name__)

BEATS_A_CHECKPOINT = 20
MOST_PASSES = 8


def keep_beating(stopping: Event, has_beaten: Event) -> None:
    for number in count(1):
        if stopping.is_set():
            return
        try:
            # Before the beat, because the first write after a checkpoint waits for the disk.
            if connection.vendor == "sqlite" and number % BEATS_A_CHECKPOINT == 0:
                checkpoint()
            uptime.beat()
            has_beaten.set()
        except (DatabaseError, InterfaceError) as error:
            logger.warning("The database cannot be reached: %s", " ".join(str(error).split()))
            connection.close()
        except Exception:
            logger.exception("The heartbeat failed")
        stopping.wait(uptime.BEAT.total_seconds())


def checkpoint() -> None:
    """SQLite starts its log afresh only once a pass has caught up with the writers.

    Otherwise the log grows until some move's commit makes the checkpoint, and waits for the disk.
    """
    before = 0
    with connection.cursor() as cursor:
        for _pass in range(MOST_PASSES):
            _is_busy, length, copied = cursor.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            if length < before or before == length == copied:
                return
            before = length

"""What a web process starts before it takes its first request."""

import asyncio
import gc
import logging
import sys
from itertools import count
from threading import Event, Thread
from typing import Any

from django.db import DatabaseError, InterfaceError, connection
from django.urls import get_resolver

from games.live import right_of_way, uptime
from games.live.hub import hub
from games.play.consumers import check_versions
from games.rules.catalogue import GAMES

logger = logging.getLogger(__name__)

BEATS_A_CHECKPOINT = 20
MOST_PASSES = 8
COLLECT_SECONDS = 0.1
CLOSED_SOCKETS_KEPT = 500


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    stopping, has_beaten = Event(), Event()
    _warm_up()
    hub.start(check_versions(), _collect_garbage())
    Thread(target=_keep_beating, args=(stopping, has_beaten), name="heartbeat", daemon=True).start()
    # Downtime is given back before any move can be judged.
    await asyncio.to_thread(has_beaten.wait)
    # A full collection would otherwise walk all of Django's objects, while every game waited.
    gc.freeze()
    gc.set_threshold(700, 5, 1000)
    # A move gives up the interpreter at each query, and by default waits 5 ms to get it back.
    sys.setswitchinterval(0.0001)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stopping.set()
    hub.stop()
    await send({"type": "lifespan.shutdown.complete"})


def _warm_up() -> None:
    """What is worked out on first use, and would hold up the games that were on by then."""
    get_resolver().reverse_dict  # noqa: B018
    for rules in GAMES.values():
        rules.warm_up()


async def _collect_garbage() -> None:
    """Python waits for a net gain of objects, and by then has every socket's to go through.

    A closed socket's buffers are old and in cycles, so only a full collection frees them.
    """
    while True:
        await asyncio.sleep(COLLECT_SECONDS)
        if right_of_way.is_taken():
            continue
        if hub.departures < CLOSED_SOCKETS_KEPT:
            gc.collect(1)
        else:
            hub.departures = 0
            gc.collect()


def _checkpoint() -> None:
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


def _keep_beating(stopping: Event, has_beaten: Event) -> None:
    for number in count(1):
        if stopping.is_set():
            return
        try:
            # Before the beat, because the first write after a checkpoint waits for the disk.
            if connection.vendor == "sqlite" and number % BEATS_A_CHECKPOINT == 0:
                _checkpoint()
            uptime.beat()
            has_beaten.set()
        except (DatabaseError, InterfaceError) as error:
            logger.warning("The database cannot be reached: %s", " ".join(str(error).split()))
            connection.close()
        except Exception:
            logger.exception("The heartbeat failed")
        stopping.wait(uptime.BEAT.total_seconds())

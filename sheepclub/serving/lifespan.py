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

from games.live import uptime
from games.live.hub import hub
from games.play.consumers import check_versions

logger = logging.getLogger(__name__)

BEATS_A_CHECKPOINT = 20


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    stopping, has_beaten = Event(), Event()
    hub.start(check_versions())
    Thread(target=_keep_beating, args=(stopping, has_beaten), name="heartbeat", daemon=True).start()
    # Downtime is given back before any move can be judged.
    await asyncio.to_thread(has_beaten.wait)
    get_resolver().reverse_dict  # noqa: B018
    # A full collection would otherwise walk all of Django's objects, while every game waited.
    gc.freeze()
    gc.set_threshold(700, 5, 200)
    # A move gives up the interpreter at each query, and by default waits 5 ms to get it back.
    sys.setswitchinterval(0.0001)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stopping.set()
    hub.stop()
    await send({"type": "lifespan.shutdown.complete"})


def _keep_beating(stopping: Event, has_beaten: Event) -> None:
    for number in count(1):
        if stopping.is_set():
            return
        try:
            # Before the beat, because the first write after a checkpoint waits for the disk.
            if connection.vendor == "sqlite" and number % BEATS_A_CHECKPOINT == 0:
                with connection.cursor() as cursor:
                    cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
            uptime.beat()
            has_beaten.set()
        except (DatabaseError, InterfaceError) as error:
            logger.warning("The database cannot be reached: %s", " ".join(str(error).split()))
            connection.close()
        except Exception:
            logger.exception("The heartbeat failed")
        stopping.wait(uptime.BEAT.total_seconds())

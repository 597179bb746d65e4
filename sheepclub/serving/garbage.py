"""Collects garbage in small steps between moves, since a collection stops every game."""

import asyncio
import gc

from games.live import right_of_way
from games.live.hub import hub

COLLECT_SECONDS = 0.1
CLOSED_SOCKETS_KEPT = 500


def exempt_what_is_loaded() -> None:
    """A full collection would otherwise walk all of Django's objects."""
    gc.freeze()
    gc.set_threshold(700, 5, 1000)


async def keep_collecting() -> None:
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

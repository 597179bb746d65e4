"""A scratch club in this process, for benchmarks that call the actions directly."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread

import django
from django.core.management import call_command
from django.db import connection

from games.live.hub import hub


@contextmanager
def scratch_site() -> Iterator[None]:
    with TemporaryDirectory(prefix="sheepclub-bench-") as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(SHEEPCLUB_DATA=folder, DJANGO_SETTINGS_MODULE="sheepclub.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        # As the serving process, so that events do not go into the database.
        hub.is_serving = True
        yield
        connection.close()


@contextmanager
def as_web_process() -> Iterator[None]:
    """With its heartbeat, which a move may wait for."""
    from sheepclub.serving.lifespan import lifespan

    told: SimpleQueue[dict[str, str]] = SimpleQueue()
    answered: SimpleQueue[dict[str, str]] = SimpleQueue()

    async def send(message: dict[str, str]) -> None:
        answered.put(message)

    running = lifespan({"type": "lifespan"}, lambda: asyncio.to_thread(told.get), send)
    Thread(target=asyncio.run, args=(running,), daemon=True).start()
    told.put({"type": "lifespan.startup"})
    answered.get(timeout=60)
    try:
        yield
    finally:
        told.put({"type": "lifespan.shutdown"})
        answered.get(timeout=60)

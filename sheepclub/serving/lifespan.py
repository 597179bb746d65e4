"""What a web process starts before it takes its first request."""

import asyncio
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.urls import get_resolver

from games.chat.consumers import check_threads
from games.live.hub import hub
from games.play.consumers import check_versions
from games.rules.catalogue import GAMES
from sheepclub.pages.pusher import pusher
from sheepclub.serving.heartbeat import keep_beating
from sheepclub.serving.revocation import keep_checking_sessions


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    stopping, has_beaten = Event(), Event()
    _warm_up()
    # One process loses no event.
    shared = [keep_checking_sessions(), check_threads()] if settings.REDIS_URL else []
    hub.start(check_versions(), pusher.keep_pushing(), *shared)
    Thread(target=keep_beating, args=(stopping, has_beaten), name="heartbeat", daemon=True).start()
    # Downtime is given back before any move can be judged.
    await asyncio.to_thread(has_beaten.wait)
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

"""The ASGI application: Django for pages, Channels for sockets."""

import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_finished
from django.db import connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sheepclub.settings")
django.setup(set_prefix=False)

# These import models, so Django must be set up first.
from games.live.hub import hub  # noqa: E402
from sheepclub.routing import sockets  # noqa: E402
from sheepclub.serving.lifespan import lifespan  # noqa: E402
from sheepclub.serving.turns import Rank, turns  # noqa: E402


class Pages(ASGIHandler):
    async def get_response_async(self, request: Any) -> Any:
        if (rank := turns.rank_of(request)) is None:
            return await super().get_response_async(request)
        async with turns.take(rank):
            response = await super().get_response_async(request)
            if rank is Rank.AHEAD:
                turns.note_answer(request, response)
            return response


def close_connections(**_signal: Any) -> None:
    """Each request has a thread of its own, so nothing would ever use or close its connection."""
    connections.close_all()


request_finished.connect(close_connections)
hub.is_serving = True
application = ProtocolTypeRouter({"http": Pages(), "websocket": sockets, "lifespan": lifespan})

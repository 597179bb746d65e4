"""The ASGI application: Django for pages, Channels for sockets."""

import asyncio
import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter
from django.core.handlers.asgi import ASGIHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sheepclub.settings")
django.setup(set_prefix=False)

# These import models, so Django must be set up first.
from games.live.hub import hub  # noqa: E402
from sheepclub.routing import sockets  # noqa: E402
from sheepclub.serving.lifespan import lifespan  # noqa: E402

# Django gives each request a thread, and hundreds of them would starve the moves.
PAGES_AT_ONCE = 4


class Pages(ASGIHandler):
    _turns = asyncio.Semaphore(PAGES_AT_ONCE)

    async def get_response_async(self, request: Any) -> Any:
        async with self._turns:
            return await super().get_response_async(request)


hub.is_serving = True
application = ProtocolTypeRouter({"http": Pages(), "websocket": sockets, "lifespan": lifespan})

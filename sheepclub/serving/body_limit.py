"""Refuses a body that is too large, which Django would write to disk before any view saw it."""

import asyncio
import json
from io import BytesIO
from typing import Any

from channels.db import database_sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.translation import gettext as _

from games.players.actions.club import require_setup_token
from games.players.permissions import Forbidden
from sheepclub.api.access import PREFIX
from sheepclub.serving.head_limit import SECONDS_BEFORE_CLOSING

# deploy/Caddyfile has the same two.
MAX_BODY_BYTES = 35_000_000
MAX_BACKUP_BYTES = 500_000_000


class BodyLimitMiddleware:
    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            await self.application(scope, receive, send)
            return
        limit, received = MAX_BODY_BYTES, 0

        async def admit(size: int) -> bool:
            nonlocal limit
            if size > limit and await _may_carry_a_backup(scope):
                limit = MAX_BACKUP_BYTES
            if size > limit:
                await _refuse(scope, send, limit)
            return size <= limit

        async def receive_counting() -> Any:
            """A chunked body declares no length."""
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            return message if await admit(received) else {"type": "http.disconnect"}

        if await admit(int(dict(scope["headers"]).get(b"content-length", 0))):
            await self.application(scope, receive_counting, send)


async def _may_carry_a_backup(scope: Any) -> bool:
    try:
        route = resolve(scope["path"])
        if (scope["method"], route.url_name) != ("POST", "set-up-restore"):
            return False
        await database_sync_to_async(require_setup_token)(route.kwargs["token"])
    except (Resolver404, Forbidden):
        return False
    return True


async def _refuse(scope: Any, send: Any, limit: int) -> None:
    request = ASGIRequest(scope, BytesIO())
    with translation.override(translation.get_language_from_request(request)):
        text = _("That is too large. At most %(most)d MB can be sent.") % {"most": limit // 10**6}
    headers = {"content-type": "text/plain; charset=utf-8", "connection": "close"}
    if request.path.startswith(PREFIX):
        text = json.dumps({"code": "too-large", "message": text})
        headers |= {"content-type": "application/json", "access-control-allow-origin": "*"}
    body = text.encode()
    headers["content-length"] = str(len(body))
    listed = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": 413, "headers": listed})
    await send({"type": "http.response.body", "body": body, "more_body": True})
    await asyncio.sleep(SECONDS_BEFORE_CLOSING)
    await send({"type": "http.response.body"})

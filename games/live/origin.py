"""Refuses sockets that another site's page opened."""

from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host

Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]


def is_same_origin(origin: str, host: str) -> bool:
    """Stricter than Channels' own check, which lets in other ports of an allowed host."""
    try:
        from_here = urlsplit(origin).netloc.lower() == host.lower()
    except ValueError:
        return False
    return from_here and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)


def same_origin_only(application: Application) -> Application:
    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
        chosen = application if is_same_origin(origin, host) else WebsocketDenier.as_asgi()
        await chosen(scope, receive, send)

    return guarded

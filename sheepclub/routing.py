from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.db import database_sync_to_async
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path
from django.utils import timezone

from games.chat.consumers import ThreadSocket
from games.live.origin import same_origin_only
from games.play.consumers import MatchSocket
from games.players.actions.tokens import recognise
from games.players.models import Token
from sheepclub.pages.consumers import PageSocket

routes: list[Any] = [
    path("ws/pages/", PageSocket.as_asgi()),
    path("ws/matches/<id:pk>/", MatchSocket.as_asgi()),
    path("ws/matches/<id:pk>/thread/", ThreadSocket.as_asgi()),
    re_path("", WebsocketDenier.as_asgi()),
]
router = URLRouter(routes)
by_session = same_origin_only(AuthMiddlewareStack(router))


async def sockets(scope: dict[str, Any], receive: Any, send: Any) -> None:
    """A program sends a token, which no other site's page can. A browser sends its session."""
    header = dict(scope["headers"]).get(b"authorization", b"").decode("latin-1")
    if not header.startswith("Bearer "):
        return await by_session(scope, receive, send)
    token = await database_sync_to_async(recognise)(header.removeprefix("Bearer "), timezone.now())
    if token is None or Token.Scope.PLAY not in token.scopes:
        return await WebsocketDenier.as_asgi()(scope, receive, send)
    return await router(
        scope | {"user": token.member, "session": {}, "token": token.pk}, receive, send
    )

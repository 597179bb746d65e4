from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from games.live.consumers import PageSocket
from games.live.origin import same_origin_only
from games.play.consumers import MatchSocket

routes: list[Any] = [
    path("ws/pages/", PageSocket.as_asgi()),
    path("ws/matches/<id:pk>/", MatchSocket.as_asgi()),
    re_path("", WebsocketDenier.as_asgi()),
]
sockets = same_origin_only(AuthMiddlewareStack(URLRouter(routes)))

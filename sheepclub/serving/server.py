import signal
import socket
import sys
from contextlib import suppress

import uvicorn
from django.conf import settings

from sheepclub.serving.accepting import KeepsAcceptingServer
from sheepclub.serving.body_limit import BodyLimitMiddleware
from sheepclub.serving.head_limit import HeadLimitProtocol

# Anything larger closes the socket unread. Smaller oversized messages get an error in reply.
MAX_FRAME_BYTES = 64 * 1024
IDLE_SECONDS = 5
# A proxy must be the one to close an idle connection. Caddy's default, two minutes, is the longest.
IDLE_SECONDS_BEHIND_A_PROXY = 130


def serve(listener: socket.socket) -> None:
    """Serve until interrupted or terminated."""
    # Importing it marks this process as one that serves.
    from sheepclub.asgi import application

    config = uvicorn.Config(
        BodyLimitMiddleware(application),
        http=HeadLimitProtocol,
        lifespan="on",
        proxy_headers=bool(settings.PROXIES),
        forwarded_allow_ips=settings.PROXIES,
        log_config=None,
        access_log=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=MAX_FRAME_BYTES,
        ws_per_message_deflate=False,
        timeout_keep_alive=IDLE_SECONDS_BEHIND_A_PROXY if settings.PROXIES else IDLE_SECONDS,
        timeout_graceful_shutdown=5,
    )
    # Uvicorn raises the signal again once it has stopped, which must not skip our own clean-up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server_class = KeepsAcceptingServer if sys.platform == "win32" else uvicorn.Server
    with suppress(KeyboardInterrupt):
        server_class(config).run([listener])

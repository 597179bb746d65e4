import signal
import socket
from contextlib import suppress

import uvicorn
from django.conf import settings

# Anything larger closes the socket unread. Smaller oversized messages get an error in reply.
MAX_FRAME_BYTES = 64 * 1024


def serve(listener: socket.socket) -> None:
    """Serve until interrupted or terminated."""
    config = uvicorn.Config(
        "sheepclub.asgi:application",
        lifespan="on",
        proxy_headers=bool(settings.PROXIES),
        forwarded_allow_ips=settings.PROXIES,
        log_config=None,
        access_log=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=MAX_FRAME_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=5,
    )
    # Uvicorn raises the signal again once it has stopped, which must not skip our own clean-up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])

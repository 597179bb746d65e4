"""The ASGI application: Django for pages, Channels for sockets."""

import os

from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sheepclub.settings")
pages = get_asgi_application()

# These import models, so Django must be set up first.
from games.live.layer import LocalLayer  # noqa: E402
from sheepclub.routing import sockets  # noqa: E402

if isinstance(layer := get_channel_layer(), LocalLayer):
    layer.is_serving = True

application = ProtocolTypeRouter({"http": pages, "websocket": sockets})

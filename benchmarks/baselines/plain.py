"""A plain Channels consumer that stores a move, for the site's own web server.

It has the site's durability and a kept connection: SQLite in WAL mode, or PostgreSQL with Redis.
"""

import json
import os
import sys
from typing import Any

import django
import uvicorn
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import connection, models

from sheepclub import environment

database = environment.database(environment.data_folder())
if "postgresql" in database["ENGINE"]:
    del database["OPTIONS"]["pool"], database["CONN_HEALTH_CHECKS"]
    layer = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [os.environ["REDIS_URL"]]},
    }
else:
    database["ENGINE"] = "django.db.backends.sqlite3"
    layer = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
settings.configure(
    DATABASES={"default": database | {"CONN_MAX_AGE": None}}, CHANNEL_LAYERS={"default": layer}
)
django.setup()


class StoredMove(models.Model):
    game = models.IntegerField(db_index=True)
    text = models.TextField()

    class Meta:
        app_label = "plain"

    def __str__(self) -> str:
        return self.text


class Consumer(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.game = self.scope["path"].split("/")[3]
        await self.channel_layer.group_add(self.game, self.channel_name)
        await self.accept()

    async def receive(self, text_data: str) -> None:
        move = json.loads(text_data).get("move", "")
        await database_sync_to_async(StoredMove._default_manager.create)(game=self.game, text=move)
        await self.channel_layer.group_send(self.game, {"type": "moved", "text": text_data})

    async def moved(self, event: dict[str, Any]) -> None:
        await self.send(event["text"])


if __name__ == "__main__":
    with connection.schema_editor() as editor:
        editor.create_model(StoredMove)
    uvicorn.run(
        Consumer.as_asgi(),
        port=int(sys.argv[1]),
        interface="asgi3",
        lifespan="off",
        log_level="critical",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
    )

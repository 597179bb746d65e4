"""A Channels consumer that stores a move: in-memory layer and Django's defaults, for daphne."""

import json
import os
from typing import Any

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import connection, models

settings.configure(
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": os.environ["STOCK_DB"]}},
    CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}},
)
django.setup()


class StoredMove(models.Model):
    game = models.IntegerField(db_index=True)
    text = models.TextField()

    class Meta:
        app_label = "stock"

    def __str__(self) -> str:
        return self.text


with connection.schema_editor() as editor:
    editor.create_model(StoredMove)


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


application = Consumer.as_asgi()

"""What all of the site's sockets share: topics, a heartbeat, and refusing bad messages."""

import asyncio
import json
import secrets
import time
from collections import deque
from datetime import timedelta
from statistics import median
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from games.live.layer import Event
from games.live.publish import VISITORS, member_topic
from games.rules.errors import Malformed, Refused, quoted

MAX_MESSAGE_BYTES = 2048
PING_SECONDS = 4
CLOSE_TO_RECONNECT = 4000
CLOSE_NOT_FOUND = 4404

Message = dict[str, Any]


class Socket(AsyncWebsocketConsumer):
    """A message of type `x` goes to the method `on_x`, which may raise Refused."""

    def __init__(self) -> None:
        super().__init__()
        self.member_id: int | None = None
        self._heartbeat: asyncio.Task[None] | None = None
        self._ping: tuple[str, float] | None = None
        self._round_trips: deque[float] = deque(maxlen=5)

    @property
    def lag(self) -> timedelta:
        """A move's time on the wire: the position's way out plus the answer's way back."""
        return timedelta(seconds=median(self._round_trips or [0]))

    async def dispatch(self, message: Event) -> None:
        # Channels' own dispatch waits for the database thread before every single message.
        await getattr(self, get_handler_name(message))(message)

    async def open(self, topics: list[str]) -> None:
        self.member_id = self.scope["user"].pk
        if self.member_id:
            topics = [*topics, member_topic(self.member_id)]
        if not getattr(self.scope["user"], "is_approved", False):
            topics = [*topics, VISITORS]
        for topic in topics:
            self.groups.append(topic)
            await self.channel_layer.group_add(topic, self.channel_name)
        await self.accept()
        self._heartbeat = asyncio.create_task(self._beat())

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            # Here and not in `disconnect`, which a failed handler never reaches.
            if self._heartbeat:
                self._heartbeat.cancel()
            for topic in self.groups:
                await self.channel_layer.group_discard(topic, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            message = read_message(text_data)
            handler = getattr(self, f"on_{message['type']}", None)
            if handler is None:
                raise Malformed(f"There is no message of type {quoted(message['type'])}.")
            await handler(message)
        except Refused as refusal:
            await self.reply({"type": "error", "code": refusal.code, "message": str(refusal)})

    async def reply(self, message: Message) -> None:
        await self.send(json.dumps(message))

    async def on_pong(self, message: Message) -> None:
        if self._ping and message.get("token") == self._ping[0]:
            self._round_trips.append(time.monotonic() - self._ping[1])
            self._ping = None

    async def page_changed(self, event: Event) -> None:
        """Only page sockets act on this, but all of a member's sockets hear it."""

    async def session_recheck(self, event: Event) -> None:
        self.member_id = None
        await self.close(CLOSE_TO_RECONNECT)

    async def send(self, text_data: str) -> None:
        try:
            await super().send(text_data)
        except (OSError, RuntimeError):
            # The other end has gone. Its disconnect is already queued, and ends this consumer.
            return

    async def _beat(self) -> None:
        while True:
            self._ping = (secrets.token_hex(4), time.monotonic())
            await self.reply({"type": "ping", "token": self._ping[0]})
            await asyncio.sleep(PING_SECONDS)


def read_message(text: str | None) -> Message:
    if text is None:
        raise Malformed("Send messages as JSON text, not as binary.")
    if len(text.encode()) > MAX_MESSAGE_BYTES:
        raise Refused(f"A message is at most {MAX_MESSAGE_BYTES} bytes.", "too-large")
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise Malformed("The message is not JSON.") from None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise Malformed('A message is a JSON object with a "type".')
    return message


def whole_number(message: Message, key: str) -> int:
    value = message.get(key)
    if type(value) is not int or not 0 <= value < 2**31:
        raise Malformed(f'A "{message["type"]}" message needs a whole number for "{key}".')
    return value

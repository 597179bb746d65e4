"""What all of the site's sockets share: topics, a heartbeat, and refusing bad messages."""

import asyncio
import json
import logging
import random
import secrets
import time
from collections import deque
from contextlib import suppress
from datetime import datetime, timedelta
from statistics import median
from typing import Any, NoReturn

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import HttpRequest
from django.utils import timezone, translation

from games.live import audience
from games.live.disk import DISK_FULL_CODE, DISK_FULL_MESSAGE, is_disk_full
from games.live.hub import Event, hub
from games.live.publish import VISITORS, member_topic
from games.rules.errors import Malformed, Refused, quoted

logger = logging.getLogger(__name__)

MAX_MESSAGE_BYTES = 2048
PING_SECONDS = 4
CLOSE_TO_RECONNECT = 4000
CLOSE_NOT_FOUND = 4404
CLOSE_TOO_MANY = 4429
MESSAGES_A_SECOND, BURST = 40, 200
# In each process. Visitors are counted by address, which a whole hall may share.
MOST_A_MEMBER, MOST_AN_ADDRESS = 36, 1000

Message = dict[str, Any]


class Socket(AsyncWebsocketConsumer):
    """A message of type `x` goes to the method `on_x`, which may raise Refused."""

    is_urgent = False
    # Whether a members-only site refuses it to others.
    shows_the_club = False

    def __init__(self) -> None:
        super().__init__()
        self.member_id: int | None = None
        self._topics: list[str] = []
        self._inbox: asyncio.Queue[Event] = asyncio.Queue()
        self._heartbeat: asyncio.TimerHandle | None = None
        self._ping: tuple[str, float] | None = None
        self._round_trips: deque[float] = deque(maxlen=5)
        # A move's time on the wire: the position's way out plus the answer's way back.
        self.lag = timedelta(0)
        self._allowance, self._allowed_at = float(BURST), time.monotonic()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """In place of Channels' own loop, which makes tasks and waits on a thread each time."""
        self.scope, self.base_send = scope, send
        translation.activate(_language_of(scope))
        audience.activate(audience.is_outsider(scope.get("user")))
        reader = asyncio.create_task(self._read(receive))
        try:
            while True:
                event = await self._inbox.get()
                await getattr(self, get_handler_name(event))(event)
        except StopConsumer:
            pass
        except (InterfaceError, OperationalError) as error:
            # A client that reconnects sends its move again.
            logger.warning("A socket lost the database: %s", " ".join(str(error).split()))
            await self.close(CLOSE_TO_RECONNECT)
        finally:
            reader.cancel()
            if self._heartbeat:
                self._heartbeat.cancel()
            hub.leave(self, self._topics)
            self.left()

    def left(self) -> None:
        """However the socket has ended."""

    def post(self, event: Event) -> None:
        # One that has fallen this far behind sees the gap in versions, and resyncs.
        if self._inbox.qsize() < 2 * BURST or event["type"] == "session.recheck":
            self._inbox.put_nowait(event)

    async def open(self, topics: list[str]) -> None:
        user = self.scope["user"]
        self.member_id = user.pk
        address = (self.scope.get("client") or [""])[0]
        own, most = (
            (member_topic(user.pk), MOST_A_MEMBER)
            if user.pk
            else (f"address.{address}", MOST_AN_ADDRESS)
        )
        if len(hub.listeners.get(own, ())) >= most:
            await self.refuse(CLOSE_TOO_MANY)
        self._topics = [*topics, own, *([] if getattr(user, "is_approved", False) else [VISITORS])]
        hub.join(self, self._topics)
        await self.accept()
        await self.heart_beat({})

    async def refuse(self, code: int) -> NoReturn:
        # Accepted first, or the browser would not learn the code.
        await self.accept()
        await self.close(code)
        raise StopConsumer

    async def _read(self, receive: Any) -> None:
        while True:
            event = await receive()
            now = time.monotonic()
            earned = (now - self._allowed_at) * MESSAGES_A_SECOND
            self._allowance, self._allowed_at = min(BURST, self._allowance + earned) - 1, now
            if event["type"] == "websocket.receive" and (
                self._allowance < 0 or self._inbox.qsize() > 3 * BURST
            ):
                event = {"type": "flood"}
            self._inbox.put_nowait(event | {"at": timezone.now()})
            if event["type"] in ("flood", "websocket.disconnect"):
                return

    async def flood(self, event: Event) -> None:
        text = f"A socket takes at most {MESSAGES_A_SECOND} messages a second."
        await self.reply_error("too-often", text)
        await self.close(CLOSE_TOO_MANY)
        raise StopConsumer

    async def websocket_receive(self, message: Event) -> None:
        # It may have waited behind other messages, which is not its sender's time.
        self.received_at: datetime = message["at"]
        await super().websocket_receive(message)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            message = read_message(text_data)
            handler = getattr(self, f"on_{message['type']}", None)
            if handler is None:
                raise Malformed(f"There is no message of type {quoted(message['type'])}.")
            await handler(message)
        except Refused as refusal:
            await self.reply_error(refusal.code, refusal)
        except DatabaseError as error:
            if not is_disk_full(error):
                raise
            await self.reply_error(DISK_FULL_CODE, DISK_FULL_MESSAGE)

    async def reply_error(self, code: str, reason: object) -> None:
        await self.reply({"type": "error", "code": code, "message": str(reason)})

    async def reply(self, message: Message) -> None:
        await self.send(json.dumps(message))

    async def on_pong(self, message: Message) -> None:
        if self._ping and message.get("token") == self._ping[0]:
            self._round_trips.append(time.monotonic() - self._ping[1])
            self._ping, self.lag = None, timedelta(seconds=median(self._round_trips))

    async def page_changed(self, event: Event) -> None:
        """Only page sockets act on this, but all of a member's sockets hear it."""

    async def session_recheck(self, event: Event) -> None:
        self.member_id = None
        await self.close(CLOSE_TO_RECONNECT)
        raise StopConsumer

    async def send(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            await super().send(text_data, bytes_data)
        except (OSError, RuntimeError):
            # The other end has gone. Its disconnect is already queued, and ends this consumer.
            return

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        with suppress(OSError, RuntimeError):
            await super().close(code, reason)

    async def heart_beat(self, event: Event) -> None:
        self._ping = (secrets.token_hex(4), time.monotonic())
        await self.reply({"type": "ping", "token": self._ping[0]})
        # Spread out, or a hall that connected together would be pinged together for ever.
        wait = PING_SECONDS * random.uniform(0.9, 1.1)
        beat = {"type": "heart.beat"}
        self._heartbeat = asyncio.get_running_loop().call_later(wait, self._inbox.put_nowait, beat)


def _language_of(scope: Any) -> str:
    request = HttpRequest()
    request.COOKIES = scope.get("cookies", {})
    request.META["HTTP_ACCEPT_LANGUAGE"] = (
        dict(scope["headers"]).get(b"accept-language", b"").decode("latin-1")
    )
    return translation.get_language_from_request(request)


def read_message(text: str | None) -> Message:
    if text is None:
        raise Malformed("Send messages as JSON text, not as binary.")
    if len(text.encode(errors="replace")) > MAX_MESSAGE_BYTES:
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

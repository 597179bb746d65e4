"""Hands events to the sockets of this process, and through Redis to the other processes."""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Coroutine, Sequence
from typing import Any, Protocol

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

Event = dict[str, Any]
Addressed = tuple[Sequence[str], Event]
# Every process hears every event, and keeps those that it has listeners for.
GROUP = "sheepclub"
# A crowd is told this many at a time, so that other games' moves get in between.
AT_ONCE = 10
MOST_UNSENT = 10_000


class Listener(Protocol):
    is_urgent: bool

    def post(self, event: Event) -> None: ...


class Hub:
    def __init__(self) -> None:
        # Only the process that holds the sockets has anyone to deliver to.
        self.is_serving = False
        self.listeners: dict[str, dict[Listener, None]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._posted: deque[Addressed] = deque()
        self._is_woken = False
        self._name = secrets.token_hex(8)
        self._tasks: list[asyncio.Task[None]] = []

    def start(self, *chores: Coroutine[Any, Any, None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._crowds: asyncio.Queue[tuple[list[Listener], Event]] = asyncio.Queue()
        self._unsent: asyncio.Queue[Addressed] = asyncio.Queue()
        self._layer = get_channel_layer()
        shared = [self._send_on(), self._listen()] if self._layer else []
        self._tasks = [
            asyncio.create_task(each) for each in (self._tell_crowds(), *shared, *chores)
        ]

    def stop(self) -> None:
        self._loop = None
        for task in self._tasks:
            task.cancel()

    def join(self, listener: Listener, topics: Sequence[str]) -> None:
        for topic in topics:
            self.listeners.setdefault(topic, {})[listener] = None

    def leave(self, listener: Listener, topics: Sequence[str]) -> None:
        for topic in set(topics):
            del self.listeners[topic][listener]
            if not self.listeners[topic]:
                del self.listeners[topic]

    def send(self, topics: Sequence[str], event: Event) -> None:
        """From the event loop."""
        self.deliver(topics, event)
        if self._layer and self._unsent.qsize() < MOST_UNSENT:
            self._unsent.put_nowait((topics, event))

    def send_from_any_thread(self, topics: Sequence[str], event: Event) -> None:
        if loop := self._loop:
            self._posted.append((topics, event))
            # Waking the loop is a system call, so once is enough for a run of events.
            if not self._is_woken:
                self._is_woken = True
                loop.call_soon_threadsafe(self._send_posted)

    def deliver(self, topics: Sequence[str], event: Event) -> None:
        crowd = []
        for listener in {each: None for topic in topics for each in self.listeners.get(topic, ())}:
            if listener.is_urgent:
                listener.post(event)
            else:
                crowd.append(listener)
        if crowd:
            self._crowds.put_nowait((crowd, event))

    def _send_posted(self) -> None:
        self._is_woken = False
        while self._posted:
            self.send(*self._posted.popleft())

    async def _tell_crowds(self) -> None:
        while True:
            crowd, event = await self._crowds.get()
            for index, listener in enumerate(crowd, start=1):
                listener.post(event)
                if index % AT_ONCE == 0:
                    await asyncio.sleep(0.001)

    async def _send_on(self) -> None:
        while True:
            events = [await self._unsent.get()]
            events += [self._unsent.get_nowait() for _each in range(self._unsent.qsize())]
            try:
                await self._layer.group_send(GROUP, envelope(events) | {"from": self._name})
            except Exception as error:
                logger.warning("Redis did not take an event: %r", error)
                # The other processes find what they have missed in the database.
                while not self._unsent.empty():
                    self._unsent.get_nowait()
                await asyncio.sleep(1)

    async def _listen(self) -> None:
        while True:
            try:
                channel = await self._layer.new_channel()
                await self._layer.group_add(GROUP, channel)
                while True:
                    message = await self._layer.receive(channel)
                    if message.get("from") != self._name:
                        for topics, event in message["events"]:
                            self.deliver(topics, event)
            except Exception as error:
                logger.warning("Redis cannot be listened to: %r", error)
                await asyncio.sleep(1)


def envelope(events: Sequence[Addressed]) -> Event:
    return {"type": "events", "events": [[list(topics), event] for topics, event in events]}


hub = Hub()

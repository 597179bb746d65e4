"""The embedded site's broker: Kombu's in-memory one, woken by a message where that one polls."""

from threading import Event
from typing import Any

from kombu.transport import memory

_has_message = Event()


class Channel(memory.Channel):
    def basic_publish(self, *args: Any, **options: Any) -> None:
        super().basic_publish(*args, **options)
        _has_message.set()


class Transport(memory.Transport):
    """For one consumer, which is what the embedded site has."""

    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None, **_more: Any) -> None:
        _has_message.clear()
        try:
            super().drain_events(connection, timeout=0)
        except TimeoutError:
            _has_message.wait(timeout)
            super().drain_events(connection, timeout=0)

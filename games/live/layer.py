"""The channel layer of the embedded set-up."""

import asyncio
from contextlib import suppress
from typing import Any

from channels.layers import InMemoryChannelLayer

Event = dict[str, Any]


class LocalLayer(InMemoryChannelLayer):
    """The in-memory layer, safe to send to from any thread and linear in its listeners.

    Consumers leave their groups when they close, so nothing needs to expire. A listener that
    falls `capacity` events behind loses the rest; it sees the gap in versions and resyncs.
    """

    loop: asyncio.AbstractEventLoop | None = None
    # Set by the process that holds the sockets. Any other has nobody to deliver to.
    is_serving = False

    def send_from_any_thread(self, group: str, event: Event) -> None:
        if self.loop and not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self._deliver, group, event)

    async def group_add(self, group: str, channel: str) -> None:
        self.loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: Event) -> None:
        self._deliver(group, message)

    async def receive(self, channel: str) -> Event:
        try:
            return await self._queue(channel).get()
        except asyncio.CancelledError:
            self.channels.pop(channel, None)
            raise

    def _deliver(self, group: str, event: Event) -> None:
        for channel in self.groups.get(group, ()):
            with suppress(asyncio.QueueFull):
                self._queue(channel).put_nowait(event)

    def _queue(self, channel: str) -> asyncio.Queue[Event]:
        if channel not in self.channels:
            self.channels[channel] = asyncio.Queue(self.capacity)
        return self.channels[channel]

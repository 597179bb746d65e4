"""Accepts connections on Windows, where asyncio closes its listener after one failed accept.

A phone that hangs up while connecting is enough: https://github.com/python/cpython/issues/93821.
The selector loop has no such fault, but there it takes only 512 sockets, too few for a hall.
"""

import asyncio
import logging
import socket

import uvicorn

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 0.05


class KeepsAcceptingServer(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        self._accepting = [asyncio.create_task(self._accept(each)) for each in sockets or []]

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self._accepting:
            task.cancel()
        await asyncio.gather(*self._accepting, return_exceptions=True)
        await super().shutdown(sockets)

    async def _accept(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        while True:
            connection = None
            try:
                connection, _address = await loop.sock_accept(listener)
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                await loop.connect_accepted_socket(self._new_protocol, connection)
            except OSError as error:
                logger.info("A connection could not be accepted: %s", error)
                if connection:
                    connection.close()
                # In case the cause lasts, such as a shortage of memory.
                await asyncio.sleep(PAUSE_SECONDS)

    def _new_protocol(self) -> asyncio.Protocol:
        return self.config.http_protocol_class(  # type: ignore[call-arg]
            config=self.config, server_state=self.server_state, app_state=self.lifespan.state
        )

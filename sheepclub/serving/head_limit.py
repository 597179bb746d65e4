"""Refuses a request whose first line and headers are too long, which httptools would buffer."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_BYTES = 16 * 1024
# Closing with input unread resets the connection, so the client first gets time to read its answer.
SECONDS_BEFORE_CLOSING = 0.5

_TEXT = b"The address and headers of a request can be at most %d bytes." % MAX_HEAD_BYTES
REFUSAL = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\n"
    b"content-type: text/plain; charset=utf-8\r\n"
    b"content-length: %d\r\n"
    b"connection: close\r\n\r\n%s" % (len(_TEXT), _TEXT)
)


class HeadLimitProtocol(HttpToolsProtocol):
    """Counts what the parser takes in without handing anything on, so trailers count too."""

    _room = MAX_HEAD_BYTES

    def data_received(self, data: bytes) -> None:
        start = 0
        while self._room and start < len(data):
            piece = data[start : start + self._room]
            start += len(piece)
            self._room -= len(piece)
            super().data_received(piece)
            if self.transport.is_closing() or self.transport.get_protocol() is not self:
                # It was malformed, or has become a websocket.
                return
            if not self._room:
                self.transport.write(REFUSAL)
                self.loop.call_later(SECONDS_BEFORE_CLOSING, self.transport.close)
        if not self._room:
            self.transport.pause_reading()

    def on_headers_complete(self) -> None:
        self._room = MAX_HEAD_BYTES
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._room = MAX_HEAD_BYTES
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._room = MAX_HEAD_BYTES
        super().on_message_complete()

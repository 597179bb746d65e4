"""The threads on which a web process's sockets use the database.

Channels has one thread for everything, where a move would queue behind every socket that connects.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import DatabaseError, InterfaceError, connection
from django.utils import translation

from games.live import audience, uptime

logger = logging.getLogger(__name__)

Answer = TypeVar("Answer")


class Threads:
    """Each keeps its connection, until that fails."""

    def __init__(self, name: str, count: int, enforces_time: bool = False) -> None:
        self._pool = ThreadPoolExecutor(count, name)
        self._enforces_time = enforces_time

    def run(self, work: Callable[..., Answer], *arguments: Any) -> asyncio.Future[Answer]:
        """In the caller's language, and for the caller's audience."""
        language, is_outside = translation.get_language(), audience.is_outside()
        return asyncio.wrap_future(
            self._pool.submit(self._do, work, arguments, language, is_outside)
        )

    def start(self, work: Callable[..., object], *arguments: Any) -> None:
        """For work that nobody waits for, and that a sweep does if this fails."""
        self._pool.submit(self._do, work, arguments, None, False).add_done_callback(_log_failure)

    def _do(
        self,
        work: Callable[..., Answer],
        arguments: tuple[Any, ...],
        language: str | None,
        is_outside: bool,
    ) -> Answer:
        translation.activate(language) if language else translation.deactivate()
        audience.activate(is_outside)
        try:
            if self._enforces_time:
                uptime.beat_if_late()
            return work(*arguments)
        except (DatabaseError, InterfaceError):
            connection.close()
            raise


def _log_failure(done: Future[Any]) -> None:
    if error := done.exception():
        logger.warning("Left to the next sweep: %r", error)


# SQLite has one writer. On PostgreSQL, one that waits for a row must not hold up the rest.
_WRITERS = 1 if connection.vendor == "sqlite" else 3
in_action_thread = Threads("actions", _WRITERS, enforces_time=True)
# Apart from the other actions, since its mover's flag can fall while it waits.
in_locked_move_thread = Threads("locked-moves", _WRITERS, enforces_time=True)
in_reading_thread = Threads("reading", 1)

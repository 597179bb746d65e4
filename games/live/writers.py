"""The threads on which sockets change the database.

Channels has one thread for everything, where a move would queue behind every socket that connects.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import DatabaseError, InterfaceError, connection

from games.live import uptime

Answer = TypeVar("Answer")

# SQLite takes one writer at a time anyway.
_threads = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 3, "moves")


def write(action: Callable[..., Answer], *arguments: Any) -> asyncio.Future[Answer]:
    return asyncio.get_running_loop().run_in_executor(_threads, _run, action, arguments)


def _run(action: Callable[..., Answer], arguments: tuple[Any, ...]) -> Answer:
    try:
        uptime.beat_if_late()
        return action(*arguments)
    except (DatabaseError, InterfaceError):
        # Otherwise each thread keeps its connection.
        connection.close()
        raise

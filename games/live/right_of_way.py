"""Has a web process's other work stand aside for the moment that a move takes.

Threads share one interpreter, and a move gives it up at each query. Beside a page or a sweep it
would take several times as long.
"""

import time
from collections.abc import Iterable, Iterator
from threading import Event, local
from typing import TypeVar

from django.db import connection

Item = TypeVar("Item")

# From when the road was last clear, so that a flood of moves cannot starve everything else.
LONGEST_WAIT_SECONDS = 0.04

_is_clear = Event()
_is_clear.set()
_until = 0.0
_this_thread = local()


def take() -> None:
    global _until
    if _is_clear.is_set():
        _until = time.monotonic() + LONGEST_WAIT_SECONDS
        _is_clear.clear()


def release() -> None:
    _is_clear.set()


def is_taken() -> bool:
    return not _is_clear.is_set() and time.monotonic() < _until


def reserve_for_moves() -> None:
    _this_thread.is_for_moves = True


def is_for_moves() -> bool:
    return getattr(_this_thread, "is_for_moves", False)


def give_way() -> None:
    """Never while holding a lock that a move may need."""
    if is_taken() and not is_for_moves():
        _is_clear.wait(_until - time.monotonic())


def giving_way(items: Iterable[Item]) -> Iterator[Item]:
    may_hold_locks = connection.in_atomic_block
    for item in items:
        if not may_hold_locks:
            give_way()
        yield item

"""Keeps what was worked out for a page until one of its topics changes. It is not pushed."""

import time
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from games.live import revisions
from games.live.publish import page_topic

Value = TypeVar("Value")

# Some of it changes with the time alone.
KEPT_FOR_SECONDS = 600
MOST_KEPT = 1000


@lru_cache(MOST_KEPT)
def _slot(key: Hashable) -> dict[str, Any]:
    return {}


def kept(key: Hashable, topics: Sequence[str], work: Callable[[], Value]) -> Value:
    """`key` holds all that the value depends on, besides the topics."""
    found = revisions.read([page_topic(each) for each in topics])
    if found is None:
        return work()
    slot, revision = _slot(key), (*found.values(), time.time() // KEPT_FOR_SECONDS)
    if (held := slot.get("held")) is None or held[0] != revision:
        held = slot["held"] = revision, work()
    return held[1]

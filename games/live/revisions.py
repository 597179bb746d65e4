"""Each topic's revision: a random word in the cache, replaced once a change has been committed.

Whatever was worked out after reading a revision is current for as long as that revision stands.
"""

import secrets
from collections.abc import Collection
from contextlib import suppress

from django.conf import settings
from django.core.cache import cache
from redis import RedisError

from games.live.hub import hub

# It changes with every topic.
ANYTHING = "anything"


def advance(topics: Collection[str]) -> None:
    revision = secrets.token_hex(4)
    with suppress(RedisError):
        cache.set_many({_key(topic): revision for topic in (*topics, ANYTHING)}, None)


def read(topics: Collection[str]) -> dict[str, str] | None:
    """None where changes cannot be heard of: in a command's process, or while Redis is down."""
    if hub.is_serving or settings.REDIS_URL:
        with suppress(RedisError):
            found = cache.get_many([_key(topic) for topic in topics])
            return {topic: found.get(_key(topic), "") for topic in topics}
    return None


def latest() -> str:
    return (read([ANYTHING]) or {ANYTHING: secrets.token_hex(4)})[ANYTHING]


def _key(topic: str) -> str:
    return f"revision.{topic}"

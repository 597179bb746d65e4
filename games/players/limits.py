"""How often something may be done. Counts are in the cache, which Redis shares out."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta

from django.core.cache import cache
from django.utils.functional import Promise

from games.rules.errors import Refused


class TooOften(Refused):
    code = "too-often"


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    period: timedelta
    refusal: Promise

    def count(self, who: object) -> None:
        """Note one more, or refuse it."""
        key = f"limit.{self.name}.{hashlib.sha256(str(who).encode()).hexdigest()[:24]}"
        cache.add(key, 0, self.period.total_seconds())
        if cache.incr(key) > self.most:
            raise TooOften(str(self.refusal))

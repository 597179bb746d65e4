"""How often something may be done. Counts are in the cache, which Redis shares out."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from redis import RedisError

from games.rules.errors import Refused

logger = logging.getLogger(__name__)


class TooOften(Refused):
    code = "too-often"


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    period: timedelta
    refusal: Promise

    def count(self, who: object) -> None:
        """Note one more, or refuse it. Counting comes first, so that no two see the same count."""
        if self._add(who, 1) > self.most:
            self._add(who, -1)
            logger.info("The limit on %s was reached", self.name)
            raise TooOften(str(self.refusal))

    @contextmanager
    def counting_only(self, failure: type[Exception], who: object) -> Iterator[None]:
        """A try holds its place in the count while it runs, and keeps it if it fails."""
        self.count(who)
        has_failed = False
        try:
            yield
        except failure:
            has_failed = True
            raise
        finally:
            if not has_failed:
                self._add(who, -1)

    def _add(self, who: object, step: int) -> int:
        key, seconds = self._key(who), self.period.total_seconds()
        try:
            if step > 0 and cache.add(key, step, seconds):
                return step
            total = cache.incr(key, step)
            if total == step:
                # A period starts here. Redis also makes a key that has just expired anew, for ever.
                cache.touch(key, seconds)
        except (RedisError, ValueError):
            # The period has just ended, or Redis is down and a club night goes on without limits.
            return 0
        return total

    def _key(self, who: object) -> str:
        return f"limit.{self.name}.{hashlib.sha256(ascii(who).encode()).hexdigest()[:24]}"


def address_of(request: HttpRequest) -> str:
    """One subscriber has a whole IPv6 network to choose from."""
    with suppress(ValueError):
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
        if isinstance(address, IPv6Address):
            return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return request.META.get("REMOTE_ADDR", "")


TEN_MINUTES, AN_HOUR = timedelta(minutes=10), timedelta(hours=1)
WAIT = _("That is too many tries. Wait a few minutes, or ask an organiser for a reset link.")
BUSY = _("That is a lot in a short time. Try again in a few minutes.")

# Those by address leave room for a hall of 200 people who all fumble.
WRONG_PASSWORDS = Limit("passwords", 10, TEN_MINUTES, WAIT)
WRONG_PASSWORDS_FOR_A_NAME = Limit("passwords-name", 100, AN_HOUR, WAIT)
WRONG_PASSWORDS_FROM_AN_ADDRESS = Limit("passwords-address", 1000, TEN_MINUTES, WAIT)
SIGN_UPS_FROM_AN_ADDRESS = Limit("sign-ups", 600, AN_HOUR, BUSY)
RESET_MAILS = Limit("reset-mails", 3, AN_HOUR, BUSY)
OFFERS = Limit("offers", 30, TEN_MINUTES, BUSY)
WEEKS_PAINTED = Limit("weeks", 12, AN_HOUR, BUSY)
MESSAGES = Limit(
    "messages", 20, timedelta(minutes=1), _("That is 20 messages in a minute. Wait a moment.")
)
REPORTS = Limit("reports", 20, AN_HOUR, BUSY)
TEST_MAILS = Limit("test-mails", 10, TEN_MINUTES, BUSY)
PRACTICE_GAMES = Limit("practice", 20, TEN_MINUTES, BUSY)
PRACTICE_GAMES_FROM_AN_ADDRESS = Limit("practice-address", 400, TEN_MINUTES, BUSY)
API_CALLS = Limit("api", 1200, timedelta(minutes=1), BUSY)
API_CALLS_FROM_AN_ADDRESS = Limit("api-address", 6000, timedelta(minutes=1), BUSY)

"""Deadlines are rows in the database, and a sweep acts on those that have come due."""

import logging
import time
from collections.abc import Callable, Iterable
from datetime import datetime

from django.utils import timezone

logger = logging.getLogger(__name__)

WORK_SECONDS = 1


def sweep_each(
    due: Iterable[int], act: Callable[[int, datetime], object], now: datetime | None = None
) -> None:
    """Act on every row even if one fails, so that one broken game never stops the other clocks.

    Each row gets a fresh reading of the time, unless `now` fixes it.
    """
    for row_id in list(due):
        try:
            act(row_id, now or timezone.now())
        except Exception:
            logger.exception("%s failed for row %s", act.__name__, row_id)


def work_for_a_while(step: Callable[[], bool]) -> None:
    """Take steps while there are any, but stop before the next sweep starts, which carries on."""
    until = time.monotonic() + WORK_SECONDS
    while time.monotonic() < until and step():
        pass

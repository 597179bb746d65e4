"""Celery beat's scheduler, which sends a sweep only when it has work."""

import logging
import time
from typing import Any

from celery.beat import Scheduler
from django.db import DatabaseError, InterfaceError, connection
from django.utils import timezone
from kombu.exceptions import OperationalError
from redis import RedisError

from sheepclub import health
from sheepclub.celery import PERIODS
from sheepclub.due_work import WORK, sweeps_with_work

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.6
# So that work which the look knows nothing of is late, and never lost.
SEND_ANYWAY_SECONDS = 60
# While no worker runs, nothing is added to a queue of this length.
MOST_QUEUED = 100


class SweepScheduler(Scheduler):
    """Counts on the monotonic clock, since Celery's own stops when the system clock is set back.

    It keeps no file, since the schedule has no state worth one.
    """

    def setup_schedule(self) -> None:
        super().setup_schedule()
        self._sent_at = dict.fromkeys(PERIODS, time.monotonic())
        self._can_look = True

    def tick(self, *_args: Any, **_options: Any) -> float:
        with_work, now = self._look(), time.monotonic()
        due = [
            task
            for task, period in PERIODS.items()
            if (waited := now - self._sent_at[task]) >= period
            and (task not in WORK or task in with_work or waited >= SEND_ANYWAY_SECONDS)
        ]
        if not (due and self._can_look):
            return LOOK_SECONDS
        if health.pulse.name in due:
            health.note("beat")
        if self._has_room():
            for task in due:
                self._sent_at[task] = now
                self.apply_entry(self.schedule[task], self.producer)
        return LOOK_SECONDS

    def _look(self) -> set[str]:
        could_look, self._can_look = self._can_look, True
        try:
            return sweeps_with_work(timezone.now())
        except (DatabaseError, InterfaceError) as error:
            if could_look:
                logger.warning("Beat cannot read the database: %s", " ".join(str(error).split()))
            self._can_look = False
            connection.close()
            return set()

    def _has_room(self) -> bool:
        queue = self.app.amqp.queues[self.app.conf.task_default_queue]
        try:
            return queue.queue_declare(channel=self.producer.channel).message_count < MOST_QUEUED
        except (RedisError, OperationalError, OSError) as error:
            logger.warning("Beat cannot reach Redis: %r", error)
            return False

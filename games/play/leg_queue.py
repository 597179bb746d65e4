"""The ends of legs and the players' "ready", taken together when they come faster than they go."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from django.utils import timezone

from games.live.threads import in_action_thread
from games.play.actions import batches, endings

logger = logging.getLogger(__name__)

Job = TypeVar("Job", bound=Hashable)
# Moves wait for SQLite's write lock meanwhile.
MOST_IN_A_COMMIT = 20


class Batches(Generic[Job]):
    def __init__(self, action: Callable[[Sequence[Job]], set[Job]]) -> None:
        self._action = action
        self._waiting: deque[tuple[Job, asyncio.Future[bool]]] = deque()
        self._working: asyncio.Task[None] | None = None

    def add(self, job: Job) -> asyncio.Future[bool]:
        """Whether it was dealt with, or is left to the ordinary action."""
        self._waiting.append((job, is_done := asyncio.get_running_loop().create_future()))
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work_while_any_wait())
        return is_done

    async def _work_while_any_wait(self) -> None:
        while count := min(len(self._waiting), MOST_IN_A_COMMIT):
            taken, done = [self._waiting.popleft() for _each in range(count)], set()
            try:
                done = await in_action_thread.run(self._action, [job for job, _future in taken])
            except Exception as error:
                logger.warning("Left to be done one by one: %r", error)
            for job, is_done in taken:
                if not is_done.cancelled():
                    is_done.set_result(job in done)


_played_out = Batches(batches.end_played_out_legs)
# The time is read on the thread, since a leg must not start in the past.
readiness = Batches[batches.Ready](lambda asked: batches.declare_all_ready(asked, timezone.now()))


def end_leg_soon(match_id: int) -> None:
    def unless_ended(is_ended: asyncio.Future[bool]) -> None:
        if not is_ended.result():
            in_action_thread.start(endings.end_played_out_leg, match_id)

    _played_out.add(match_id).add_done_callback(unless_ended)

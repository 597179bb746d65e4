"""The threads on which sockets change the database.

Channels has one thread for everything, where a move would queue behind every socket that connects.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from threading import local
from typing import Any, NamedTuple, TypeVar

from django.db import DatabaseError, InterfaceError, connection, transaction
from django.utils import translation

from games.live import right_of_way, uptime

logger = logging.getLogger(__name__)

Answer = TypeVar("Answer")

# SQLite takes one writer at a time, so moves that are waiting share a commit. On PostgreSQL they
# would hold each other's row locks, and go side by side instead.
THREADS, MOVES_AT_ONCE, OTHERS_AT_ONCE = (1, 40, 10) if connection.vendor == "sqlite" else (3, 1, 1)
# Moves go first, but only so many times running.
MOST_PASSED_OVER = 2


class Job(NamedTuple):
    action: Callable[..., Any]
    arguments: tuple[Any, ...]
    answer: asyncio.Future[Any]
    # For the reason of a refusal.
    language: str


class Writers:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THREADS, "moves", right_of_way.reserve_for_moves)
        self._this_thread = local()
        self._moves: list[Job] = []
        self._others: list[Job] = []
        self._busy = self._passed_over = 0

    def __call__(
        self, action: Callable[..., Answer], *arguments: Any, is_move: bool = False
    ) -> asyncio.Future[Answer]:
        """Run an atomic action. Its answer comes only after the commit."""
        answer = asyncio.get_running_loop().create_future()
        job = Job(action, arguments, answer, translation.get_language() or "")
        (self._moves if is_move else self._others).append(job)
        self._start()
        return answer

    def afterwards(self, action: Callable[..., object], *arguments: Any) -> None:
        """For work that nobody need wait for, and that a sweep would do after a crash.

        On these threads it runs once the answer in hand has gone out, and elsewhere at once.
        """
        loop = getattr(self._this_thread, "loop", None)
        if loop is None:
            action(*arguments)
            return

        def queue() -> None:
            self(action, *arguments).add_done_callback(_log_failure)

        transaction.on_commit(lambda: loop.call_soon_threadsafe(queue))

    def _start(self) -> None:
        if (self._moves or self._others) and self._busy < THREADS:
            right_of_way.take()
            self._busy += 1
            self._threads.submit(self._work, self._next_jobs())

    def _next_jobs(self) -> list[Job]:
        if self._moves and self._passed_over < MOST_PASSED_OVER:
            queue, count = self._moves, MOVES_AT_ONCE
            self._passed_over += bool(self._others)
        else:
            queue, count, self._passed_over = self._others, OTHERS_AT_ONCE, 0
        jobs = queue[:count]
        del queue[:count]
        return jobs

    def _work(self, jobs: list[Job]) -> None:
        self._this_thread.loop = loop = jobs[0].answer.get_loop()
        try:
            uptime.beat_if_late()
            with transaction.atomic() if len(jobs) > 1 else nullcontext():
                outcomes = [_attempt(job) for job in jobs]
        except Exception as error:
            outcomes = [error] * len(jobs)
        if any(isinstance(each, DatabaseError | InterfaceError) for each in outcomes):
            # Otherwise each thread keeps its connection.
            connection.close()
        loop.call_soon_threadsafe(self._answer, jobs, outcomes)

    def _answer(self, jobs: list[Job], outcomes: list[Any]) -> None:
        for job, outcome in zip(jobs, outcomes, strict=True):
            if not job.answer.cancelled():
                is_error = isinstance(outcome, Exception)
                (job.answer.set_exception if is_error else job.answer.set_result)(outcome)
        # Once the sockets have sent these answers, or the threads would fight for the interpreter.
        loop = jobs[0].answer.get_loop()
        loop.call_soon(loop.call_soon, self._carry_on)

    def _carry_on(self) -> None:
        self._busy -= 1
        self._start()
        if not self._busy:
            right_of_way.release()


def _attempt(job: Job) -> Any:
    try:
        translation.activate(job.language)
        return job.action(*job.arguments)
    except (DatabaseError, InterfaceError):
        # The whole transaction may be gone, so nothing in it can be acknowledged.
        raise
    except Exception as error:
        return error


def _log_failure(answer: asyncio.Future[Any]) -> None:
    if error := answer.exception():
        logger.warning("Left to the next sweep: %r", error)


write = Writers()

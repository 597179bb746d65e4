"""The threads on which sockets change the database.

Channels has one thread for everything, where a move would queue behind every socket that connects.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import Any, NamedTuple, TypeVar

from django.db import DatabaseError, InterfaceError, connection, transaction
from django.utils import translation

from games.live import uptime

Answer = TypeVar("Answer")

# SQLite takes one writer at a time, so moves that are waiting share a commit. On PostgreSQL they
# would hold each other's row locks, and go side by side instead.
THREADS, AT_ONCE = (1, 40) if connection.vendor == "sqlite" else (3, 1)


class Job(NamedTuple):
    action: Callable[..., Any]
    arguments: tuple[Any, ...]
    answer: asyncio.Future[Any]
    # For the reason of a refusal.
    language: str


class Writers:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THREADS, "moves")
        self._waiting: list[Job] = []
        self._busy = 0

    def __call__(self, action: Callable[..., Answer], *arguments: Any) -> asyncio.Future[Answer]:
        """Run an atomic action. Its answer comes only after the commit."""
        self._waiting.append(
            job := Job(
                action,
                arguments,
                asyncio.get_running_loop().create_future(),
                translation.get_language() or "",
            )
        )
        self._start()
        return job.answer

    def _start(self) -> None:
        if self._waiting and self._busy < THREADS:
            jobs, self._waiting = self._waiting[:AT_ONCE], self._waiting[AT_ONCE:]
            self._busy += 1
            self._threads.submit(self._work, jobs)

    def _work(self, jobs: list[Job]) -> None:
        try:
            uptime.beat_if_late()
            with transaction.atomic() if len(jobs) > 1 else nullcontext():
                outcomes = [_attempt(job) for job in jobs]
        except Exception as error:
            outcomes = [error] * len(jobs)
        if any(isinstance(each, DatabaseError | InterfaceError) for each in outcomes):
            # Otherwise each thread keeps its connection.
            connection.close()
        jobs[0].answer.get_loop().call_soon_threadsafe(self._answer, jobs, outcomes)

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


def _attempt(job: Job) -> Any:
    try:
        translation.activate(job.language)
        return job.action(*job.arguments)
    except (DatabaseError, InterfaceError):
        # The whole transaction may be gone, so nothing in it can be acknowledged.
        raise
    except Exception as error:
        return error


write = Writers()

"""Decides which requests go first, since threads share one interpreter.

A press and the page after it, and a player's way to their board, go ahead of other pages. Those go
ahead of refreshes. Health checks and static files wait for nothing.
"""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import IntEnum

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase


class Rank(IntEnum):
    AHEAD = 0
    PAGE = 1
    REFRESH = 2
    # Hashing is slow, but leaves the interpreter free, so these neither give way nor hold up.
    PASSWORD = 3


AT_ONCE = {Rank.AHEAD: 3, Rank.PAGE: 3, Rank.REFRESH: 1, Rank.PASSWORD: 2}
# So that neither a long request nor a stream of short ones can stop the rest.
LONGEST_WAIT_SECONDS = 1.5
# For the browser to follow a press's redirect.
FOLLOW_SECONDS = 0.05
POLL_SECONDS = 0.01

UNQUEUED = re.compile(r"/(static/|health/$|ready/$|words\.js$)")
WITH_PASSWORD = re.compile(r"/(sign-in|sign-up|password|setup|account/leave)/")
BOARD = re.compile(r"/(matches|tables)/\d+/$")


class Turns:
    def __init__(self) -> None:
        self._places = {rank: asyncio.Semaphore(count) for rank, count in AT_ONCE.items()}
        # Each request that is waiting or running: its rank, and until when it holds others up.
        self._holds: dict[object, tuple[Rank, float]] = {}
        # The sessions whose next page follows a press.
        self._pressed: dict[str, float] = {}

    def rank_of(self, request: HttpRequest) -> Rank | None:
        if UNQUEUED.match(request.path):
            return None
        # Made by a page's script, which nobody is waiting for.
        if "X-Regions" in request.headers:
            return Rank.PAGE if request.method == "POST" else Rank.REFRESH
        if request.method == "POST":
            return Rank.PASSWORD if WITH_PASSWORD.match(request.path) else Rank.AHEAD
        follows_press = self._pressed.pop(_session(request), None) is not None
        return Rank.AHEAD if follows_press or BOARD.match(request.path) else Rank.PAGE

    @asynccontextmanager
    async def take(self, rank: Rank) -> AsyncIterator[None]:
        asked_at, own = time.monotonic(), object()
        self._holds[own] = rank, asked_at + LONGEST_WAIT_SECONDS
        try:
            async with self._places[rank]:
                if rank is not Rank.PASSWORD:
                    await self.give_way(rank, asked_at)
                yield
        finally:
            del self._holds[own]

    async def give_way(self, rank: Rank, since: float | None = None) -> None:
        until = (since or time.monotonic()) + LONGEST_WAIT_SECONDS
        while (now := time.monotonic()) < until and self._is_held(rank, now):
            await asyncio.sleep(POLL_SECONDS)

    def note_answer(self, request: HttpRequest, response: HttpResponseBase) -> None:
        if request.method == "POST" and response.status_code == 302 and _session(request):
            now = time.monotonic()
            recent = self._pressed.items()
            self._pressed = {key: at for key, at in recent if now - at < LONGEST_WAIT_SECONDS}
            self._pressed[_session(request)] = now

    def _is_held(self, rank: Rank, now: float) -> bool:
        if rank > Rank.AHEAD and any(now - at < FOLLOW_SECONDS for at in self._pressed.values()):
            return True
        return any(other < rank and now < until for other, until in self._holds.values())


def _session(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")


turns = Turns()

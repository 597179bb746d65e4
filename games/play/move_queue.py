"""A socket's move: judged on the cached game, stored with the others that wait, then published.

Anything else, from a refusal to a game that is not cached, is left to `moves.play_move`, which
judges the move again under the match's lock.
"""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import DatabaseError, InterfaceError
from django.utils import timezone

from games.live import uptime
from games.live.hub import hub
from games.live.threads import Threads
from games.play.actions.announce import changed_event, match_topic
from games.play.leg_queue import end_leg_soon
from games.play.messages import judged_messages
from games.play.store import game_cache, sql
from games.play.store.live_game import Judged
from games.rules.contract import Action, Json
from games.rules.errors import Refused
from games.rules.matches import seat_in_leg

logger = logging.getLogger(__name__)

MOST_IN_A_COMMIT = 200


class Waiting(NamedTuple):
    move: Judged
    is_stored: asyncio.Future[bool]


class MoveQueue:
    def __init__(self) -> None:
        self._waiting: deque[Waiting] = deque()
        self._thread = Threads("moves", 1)
        self._committing: asyncio.Task[None] | None = None

    async def play(
        self,
        match_id: int,
        position: int,
        leg: int,
        after: int,
        move: Json,
        now: datetime,
        lag: timedelta,
    ) -> int | None:
        """The move's number once it is stored, or None if it has to be played under the lock."""
        if uptime.is_beat_late() or (game := game_cache.take(match_id)) is None:
            return None
        seat, judged = seat_in_leg(position, leg, game.players), None
        if (leg, after) == (game.leg, game.move_count) and not game.is_overdue(now, seat, lag):
            with suppress(Refused):
                judged = game.judge(Action(seat, move), now, lag)
        # Other pages show who is still in a game.
        if judged is None or (judged.game.turn and judged.game.seats_out != game.seats_out):
            game_cache.keep(game)
            return None
        self._waiting.append(waiting := Waiting(judged, asyncio.get_running_loop().create_future()))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_while_any_wait())
        return judged.game.move_count if await waiting.is_stored else None

    async def _commit_while_any_wait(self) -> None:
        while self._waiting:
            await self._commit()

    async def _commit(self) -> None:
        taken: list[Waiting] = []

        def take_waiting() -> list[Judged]:
            while self._waiting and len(taken) < MOST_IN_A_COMMIT:
                taken.append(self._waiting.popleft())
            # The first for each match, should a socket have put its game back in the cache.
            return list({move.game.match_id: move for move, _future in taken[::-1]}.values())

        stored = []
        try:
            stored = await self._thread.run(sql.store, take_waiting, timezone.now)
            for each in stored:
                _publish(each)
        except Exception as error:
            is_expected = isinstance(error, DatabaseError | InterfaceError)
            logger.warning(
                "Moves could not be stored together: %r", error, exc_info=not is_expected
            )
            if not taken:
                take_waiting()
        stored_in = {each.game.match_id: True for each in stored}
        for move, is_stored in taken:
            was_stored = stored_in.pop(move.game.match_id, False)
            if not is_stored.cancelled():
                is_stored.set_result(was_stored)


def _publish(move: Judged) -> None:
    game = move.game
    game_cache.keep(game)
    messages = judged_messages(game, move.action.seat, move.text, timezone.now())
    hub.send([match_topic(game.match_id)], changed_event(game.version, messages))
    if game.turn is None:
        # Scoring and rating take many times as long as a move, which can be shown first.
        end_leg_soon(game.match_id)


move_queue = MoveQueue()

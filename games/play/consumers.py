import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import orjson
from django.db import DatabaseError, InterfaceError
from django.utils import timezone

from games.live import audience
from games.live.hub import Event, hub
from games.live.socket import CLOSE_NOT_FOUND, Message, Socket, whole_number
from games.live.threads import in_action_thread, in_locked_move_thread, in_reading_thread
from games.play.actions import moves, openings, waiting_room
from games.play.actions.announce import match_topic
from games.play.actions.batches import Ready
from games.play.leg_queue import readiness
from games.play.messages import SPECTATOR, describe_state
from games.play.models import Match, Participant
from games.play.move_queue import move_queue
from games.play.queries import shown_matches
from games.play.store import game_cache
from games.players.actions.stand_ins import player_id
from games.players.models import Club
from games.rules.errors import Malformed

CHECK_SECONDS = 1.5


class MatchSocket(Socket):
    """One match, through all its legs, for a player or a spectator."""

    shows_the_club = True
    position = SPECTATOR
    # The latest that this socket has been sent.
    version = -1

    async def connect(self) -> None:
        self.match_id: int = self.scope["url_route"]["kwargs"]["pk"]
        if (seat := await in_reading_thread.run(self._seat)) is None:
            await self.refuse(CLOSE_NOT_FOUND)
        seat_holder, self.position, is_awaited = seat
        self.is_urgent = self.position != SPECTATOR
        # Join before reading the state, so that nothing can fall between the two.
        await self.open([match_topic(self.match_id)])
        if self.position != SPECTATOR:
            self.member_id = seat_holder
        if is_awaited:
            await self._act(waiting_room.arrive)
        await self.on_sync({})

    async def on_sync(self, message: Message) -> None:
        if state := await in_reading_thread.run(self._state_unless_at, message.get("version")):
            self.version = state["version"]
            await self.reply(state)

    async def on_move(self, message: Message) -> None:
        leg, after = whole_number(message, "leg"), whole_number(message, "after")
        if message.get("move") is None:
            raise Malformed('A "move" message needs a "move".')
        sent, number = (leg, after, message["move"], self.received_at, self.lag), None
        if self.position != SPECTATOR:
            number = await move_queue.play(self.match_id, self.position, *sent)
        number = number or await in_locked_move_thread.run(
            moves.play_move, self.match_id, self.member_id, *sent, timezone.now
        )
        await self.send(orjson.dumps({"type": "ack", "leg": leg, "number": number}).decode())

    async def on_resign(self, message: Message) -> None:
        await self._act(partial(moves.resign, clock=timezone.now), whole_number(message, "leg"))

    async def on_abort(self, message: Message) -> None:
        await self._act(moves.abort)

    async def on_ready(self, message: Message) -> None:
        leg = whole_number(message, "leg")
        if not await readiness.add(Ready(self.match_id, self.member_id, leg)):
            await self._act(openings.declare_ready, leg)

    async def match_changed(self, event: Event) -> None:
        if event["version"] > self.version:
            is_next = event["version"] == self.version + 1
            self.version = event["version"] if is_next else self.version
            frames = (audience.is_outside() and event.get("public_frames")) or event["frames"]
            await (self.send(frames[self.position]) if is_next else self.on_sync({}))

    async def match_checked(self, event: Event) -> None:
        if event["version"] > self.version:
            await self.on_sync({})

    async def _act(self, action: Callable[..., None], *arguments: int) -> None:
        # The time is read on the thread, since a leg must not start in the past.
        await in_action_thread.run(
            lambda: action(self.match_id, self.member_id, *arguments, timezone.now())
        )

    def _seat(self) -> tuple[int | None, int, bool] | None:
        """Whose seat this browser holds, its position, and whether they have yet to arrive.

        None if the match is not to be seen.
        """
        user = self.scope["user"]
        is_member = getattr(user, "is_approved", False)
        if not is_member and Club.objects.filter(is_private=True).exists():
            return None
        seated = Participant.objects.filter(match__in=shown_matches().filter(pk=self.match_id))
        players = seated.values_list("member_id", "position", "arrived")
        holder = player_id(user, self.scope["session"])
        for member_id, position, has_arrived in players:
            if member_id == holder:
                return holder, position, not has_arrived
        return (holder, SPECTATOR, False) if players else None

    def _state_unless_at(self, version: object) -> Message | None:
        for match in Match.objects.filter(pk=self.match_id):
            if match.version != version:
                games = match.read_games()
                if self.is_urgent and games and (live := game_cache.cacheable(games[-1])):
                    game_cache.keep(live)
                messages = describe_state(match, match.read_players(), games, timezone.now())
                return messages[self.position]
        return None


async def check_versions() -> None:
    """Finds the changes that were never announced, because a process or Redis had died."""
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        watched = [int(topic[6:]) for topic in hub.listeners if topic.startswith("match.")]
        stored = Match.objects.filter(pk__in=watched).values_list("pk", "version")
        with suppress(DatabaseError, InterfaceError):
            found: list[tuple[int, int]] = (
                await in_reading_thread.run(list, stored) if watched else []
            )
            # Events that are on their way arrive first.
            await asyncio.sleep(CHECK_SECONDS / 5)
            for pk, version in found:
                for socket in hub.listeners.get(match_topic(pk), ()):
                    if isinstance(socket, MatchSocket) and 0 <= socket.version < version:
                        socket.post({"type": "match.checked", "version": version})

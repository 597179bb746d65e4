import asyncio
from contextlib import suppress

from channels.db import database_sync_to_async as in_database
from django.db import DatabaseError, InterfaceError
from django.utils import timezone

from games.live import rows
from games.live.hub import Event, hub
from games.live.socket import CLOSE_NOT_FOUND, Message, Socket, whole_number
from games.live.writers import write
from games.play.actions import moves, openings, waiting_room
from games.play.actions.announce import match_topic
from games.play.messages import SPECTATOR, state_messages
from games.play.models import Match, Participant
from games.players.actions.stand_ins import player_id
from games.players.models import Club
from games.rules.errors import Malformed

CHECK_SECONDS = 1.5


class MatchSocket(Socket):
    """One match, through all its legs, for a player or a spectator."""

    position = SPECTATOR
    # The latest that this socket has been sent.
    version = -1

    async def connect(self) -> None:
        self.match_id: int = self.scope["url_route"]["kwargs"]["pk"]
        if (seat := await self._seat()) is None:
            await self.refuse(CLOSE_NOT_FOUND)
        seat_holder, self.position = seat
        self.is_urgent = self.position != SPECTATOR
        # Join before reading the state, so that nothing can fall between the two.
        await self.open([match_topic(self.match_id)])
        if self.position != SPECTATOR:
            self.member_id = seat_holder
            await write(waiting_room.arrive, self.match_id, self.member_id, timezone.now())
        await self.on_sync({})

    async def on_sync(self, message: Message) -> None:
        if state := await self._state_unless_at(message.get("version")):
            self.version = state["version"]
            await self.reply(state)

    async def on_move(self, message: Message) -> None:
        leg, after = whole_number(message, "leg"), whole_number(message, "after")
        if message.get("move") is None:
            raise Malformed('A "move" message needs a "move".')
        number = await write(
            moves.play_move,
            self.match_id,
            self.member_id,
            leg,
            after,
            message["move"],
            timezone.now(),
            self.lag,
            is_move=True,
        )
        await self.reply({"type": "ack", "leg": leg, "number": number})

    async def on_resign(self, message: Message) -> None:
        leg = whole_number(message, "leg")
        await write(moves.resign, self.match_id, self.member_id, leg, timezone.now())

    async def on_abort(self, message: Message) -> None:
        await write(moves.abort, self.match_id, self.member_id, timezone.now())

    async def on_ready(self, message: Message) -> None:
        leg = whole_number(message, "leg")
        await write(openings.declare_ready, self.match_id, self.member_id, leg, timezone.now())

    async def match_changed(self, event: Event) -> None:
        if event["version"] > self.version:
            is_next = event["version"] == self.version + 1
            self.version = event["version"] if is_next else self.version
            await (self.send(event["frames"][self.position]) if is_next else self.on_sync({}))

    async def match_checked(self, event: Event) -> None:
        if event["version"] > self.version:
            await self.on_sync({})

    @in_database
    def _seat(self) -> tuple[int | None, int] | None:
        """Whose seat this browser holds, and its position, unless the match is not to be seen."""
        user = self.scope["user"]
        is_closed = not getattr(user, "is_approved", False) and any(
            each.is_private for each in rows.fetch(Club, id=1)
        )
        players = rows.fetch(Participant, match_id=self.match_id)
        if is_closed or not players:
            return None
        holder = player_id(user, self.scope["session"])
        return holder, next(
            (each.position for each in players if each.member_id == holder), SPECTATOR
        )

    @in_database
    def _state_unless_at(self, version: object) -> Message | None:
        for match in rows.fetch(Match, id=self.match_id):
            if match.version != version:
                return state_messages(match, timezone.now())[self.position]
        return None


async def check_versions() -> None:
    """Finds the changes that were never announced, because a process or Redis had died."""
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        watched = [int(topic[6:]) for topic in hub.listeners if topic.startswith("match.")]
        stored = Match.objects.filter(pk__in=watched).values_list("pk", "version")
        with suppress(DatabaseError, InterfaceError):
            found = await in_database(list)(stored) if watched else []
            # Events that are on their way arrive first.
            await asyncio.sleep(CHECK_SECONDS / 5)
            for pk, version in found:
                for socket in hub.listeners.get(match_topic(pk), ()):
                    if isinstance(socket, MatchSocket) and 0 <= socket.version < version:
                        socket.post({"type": "match.checked", "version": version})

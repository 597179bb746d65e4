from channels.db import database_sync_to_async as in_database
from django.utils import timezone

from games.live.layer import Event
from games.live.socket import CLOSE_NOT_FOUND, Message, Socket, whole_number
from games.play.actions import moves, openings, waiting_room
from games.play.actions.announce import match_topic
from games.play.messages import SPECTATOR, state_messages
from games.play.models import Match
from games.play.queries import position_in
from games.players.actions.stand_ins import player_id
from games.players.models import Club
from games.rules.errors import Malformed


class MatchSocket(Socket):
    """One match, through all its legs, for a player or a spectator."""

    position = SPECTATOR

    async def connect(self) -> None:
        self.match_id: int = self.scope["url_route"]["kwargs"]["pk"]
        if not await self._is_visible():
            await self.accept()
            await self.close(CLOSE_NOT_FOUND)
            return
        seat_holder = await in_database(player_id)(self.scope["user"], self.scope["session"])
        self.position = await in_database(position_in)(self.match_id, seat_holder)
        # Join before reading the state, so that nothing can fall between the two.
        await self.open([match_topic(self.match_id)])
        if self.position != SPECTATOR:
            self.member_id = seat_holder
            await in_database(waiting_room.arrive)(self.match_id, self.member_id, timezone.now())
        await self.on_sync({})

    async def on_sync(self, message: Message) -> None:
        if state := await self._state_unless_at(message.get("version")):
            await self.reply(state)

    async def on_move(self, message: Message) -> None:
        leg, after = whole_number(message, "leg"), whole_number(message, "after")
        if message.get("move") is None:
            raise Malformed('A "move" message needs a "move".')
        number = await in_database(moves.play_move)(
            self.match_id, self.member_id, leg, after, message["move"], timezone.now(), self.lag
        )
        await self.reply({"type": "ack", "leg": leg, "number": number})

    async def on_resign(self, message: Message) -> None:
        leg = whole_number(message, "leg")
        await in_database(moves.resign)(self.match_id, self.member_id, leg, timezone.now())

    async def on_abort(self, message: Message) -> None:
        await in_database(moves.abort)(self.match_id, self.member_id, timezone.now())

    async def on_ready(self, message: Message) -> None:
        leg = whole_number(message, "leg")
        await in_database(openings.declare_ready)(
            self.match_id, self.member_id, leg, timezone.now()
        )

    async def match_changed(self, event: Event) -> None:
        await self.send(event["frames"][self.position])

    async def session_recheck(self, event: Event) -> None:
        self.position = SPECTATOR
        await super().session_recheck(event)

    @in_database
    def _is_visible(self) -> bool:
        is_member = getattr(self.scope["user"], "is_approved", False)
        is_closed = not is_member and Club.objects.filter(is_private=True).exists()
        return not is_closed and Match.objects.filter(pk=self.match_id).exists()

    @in_database
    def _state_unless_at(self, version: object) -> Message | None:
        match = Match.objects.get(pk=self.match_id)
        if match.version == version:
            return None
        return state_messages(match, timezone.now())[self.position]

import asyncio
from contextlib import suppress
from functools import partial

from django.db import DatabaseError, InterfaceError
from django.db.models import Max
from django.utils import timezone

from games.chat.actions import moderation, writing
from games.chat.models import Message as Stored
from games.chat.queries import MESSAGES_SHOWN, readers_with, thread_of
from games.live.hub import Event, hub
from games.live.socket import Message, Socket, whole_number
from games.live.threads import Threads, in_reading_thread
from games.players.models import Member
from games.rules.errors import Malformed, Refused

CHECK_SECONDS = 3
MOST_ASKED_FOR = 5000
# Its own, so that neither moves nor the ends of legs queue behind a message.
in_message_thread = Threads("messages", 1)


class ThreadSocket(Socket):
    """One match's thread. It opens for anyone, and tells only a reader anything."""

    most = MESSAGES_SHOWN
    # The id of the latest message that it has been sent, or None if it has been refused.
    latest: int | None = None

    async def connect(self) -> None:
        self.match_id: int = self.scope["url_route"]["kwargs"]["pk"]
        member_id = self.scope["user"].pk
        await self.open([writing.thread_topic(self.match_id, member_id)] if member_id else [])
        await self.thread_changed({})

    async def on_sync(self, message: Message) -> None:
        if "most" in message:
            self.most = min(whole_number(message, "most"), MOST_ASKED_FOR)
        self.latest = None
        thread = await in_reading_thread.run(thread_of, self.match_id, self.member_id, self.most)
        self.latest = max((each["id"] for each in thread["messages"]), default=0)
        await self.reply({"type": "thread", **thread})

    async def on_say(self, message: Message) -> None:
        key, text, phrase = (message.get(name, "") for name in ("key", "text", "phrase"))
        if not all(isinstance(each, str) for each in (key, text, phrase)):
            raise Malformed('A "say" message has strings for "key", and "text" or "phrase".')
        said = (self.match_id, self.member_id, key, self.received_at, text, phrase)
        stored = await in_message_thread.run(writing.say, *said)
        await self.reply({"type": "ack", "key": key, "id": stored.pk})

    async def on_read(self, message: Message) -> None:
        up_to = whole_number(message, "id")
        await in_message_thread.run(writing.mark_read, self.match_id, self.member_id, up_to)

    async def on_mute(self, message: Message) -> None:
        is_muted = message.get("muted") is not False
        await in_message_thread.run(writing.set_muted, self.match_id, self.member_id, is_muted)

    async def on_report(self, message: Message) -> None:
        report = partial(moderation.report, self.match_id, whole_number(message, "id"))
        await in_message_thread.run(report, self.member_id, timezone.now())

    async def on_remove(self, message: Message) -> None:
        await in_message_thread.run(self._remove, whole_number(message, "id"))

    async def thread_said(self, event: Event) -> None:
        self.latest = max(self.latest or 0, event["id"])
        await self.send(event["frame"])

    async def thread_read(self, event: Event) -> None:
        await self.reply({"type": "read", "id": event["up_to"]})

    async def thread_changed(self, event: Event) -> None:
        try:
            await self.on_sync({})
        except Refused as refusal:
            await self.reply_error(refusal.code, refusal)

    def _remove(self, message_id: int) -> None:
        readers_with(self.match_id, self.member_id)
        moderation.remove(self.match_id, message_id, Member.objects.get(pk=self.member_id or 0))


async def check_threads() -> None:
    """Finds the messages whose events Redis has lost."""
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        topics = (each for name, each in hub.listeners.items() if name.startswith("thread."))
        sockets = [each for topic in topics for each in topic if isinstance(each, ThreadSocket)]
        written = Stored.objects.filter(match__in={each.match_id for each in sockets}).order_by()
        with suppress(DatabaseError, InterfaceError):
            newest = written.values_list("match").annotate(Max("pk"))
            found: dict[int, int] = await in_reading_thread.run(dict, newest) if sockets else {}
            for socket in sockets:
                if socket.latest is not None and socket.latest < found.get(socket.match_id, 0):
                    socket.post({"type": "thread.changed"})

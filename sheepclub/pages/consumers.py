import re
from urllib.parse import parse_qs

from games.live import revisions
from games.live.hub import Event
from games.live.publish import page_topic
from games.live.regions import Wanted
from games.live.rendering import Rendered
from games.live.socket import Message, Socket
from games.live.threads import in_reading_thread
from games.rules.errors import Malformed, Refused
from sheepclub.pages.pusher import Watch, pusher

MAX_TOPICS = MAX_REGIONS = 8
TOPIC = re.compile(r"[a-z0-9.-]{1,60}")


class PageSocket(Socket):
    """Sends an open page the regions that it watches, and says when its topics have changed."""

    def __init__(self) -> None:
        super().__init__()
        self.watches: dict[str, Watch] = {}
        # Only the latest of each, for a phone that is slow to take them. None if one has gone.
        self._unsent: dict[str, Rendered | None] = {}
        self._takes_gzip = True

    async def connect(self) -> None:
        names = parse_qs(self.scope["query_string"].decode("latin-1")).get("topic", [])
        if len(names) > MAX_TOPICS or not all(map(TOPIC.fullmatch, names)):
            await self.close()
        else:
            await self.open([page_topic(name) for name in names])

    def left(self) -> None:
        pusher.pages.discard(self)

    async def page_changed(self, event: Event) -> None:
        await self.reply({"type": "changed"})

    async def on_since(self, message: Message) -> None:
        """For what changed between the making of a page and the opening of its socket."""
        if message.get("revision") != await in_reading_thread.run(revisions.latest):
            await self.page_changed({})

    async def on_watch(self, message: Message) -> None:
        if not isinstance(signed := message.get("region"), str):
            raise Malformed('A "watch" message needs a "region" from a page.')
        wanted = Wanted.unsign(signed)
        if len({*self.watches, wanted.template}) > MAX_REGIONS:
            raise Refused(f"A socket watches at most {MAX_REGIONS} regions.")
        self._takes_gzip = message.get("gzip") is not False
        self.watches[wanted.template] = Watch(
            wanted, str(message.get("revision")), str(message.get("digest"))
        )
        pusher.pages.add(self)
        pusher.wake()

    async def on_unwatch(self, message: Message) -> None:
        self.watches.pop(str(message.get("name")), None)

    def push(self, name: str, rendered: Rendered | None) -> None:
        self._unsent[name] = rendered
        self.post({"type": "regions.rendered"})

    async def regions_rendered(self, event: Event) -> None:
        while self._unsent:
            rendered = self._unsent.pop(next(iter(self._unsent)))
            if rendered is None:
                await self.reply({"type": "gone"})
            elif self._takes_gzip:
                await self.send(bytes_data=rendered.compressed)
            else:
                await self.send(rendered.message.decode())

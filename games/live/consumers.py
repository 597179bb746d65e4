import re
from urllib.parse import parse_qs

from games.live.hub import Event
from games.live.publish import page_topic
from games.live.socket import Socket

MAX_TOPICS = 8
TOPIC = re.compile(r"[a-z0-9.-]{1,60}")


class PageSocket(Socket):
    """Tells an open page that what it shows has changed. The page then fetches itself again."""

    async def connect(self) -> None:
        names = parse_qs(self.scope["query_string"].decode("latin-1")).get("topic", [])
        if len(names) > MAX_TOPICS or not all(map(TOPIC.fullmatch, names)):
            await self.close()
        else:
            await self.open([page_topic(name) for name in names])

    async def page_changed(self, event: Event) -> None:
        await self.reply({"type": "changed"})

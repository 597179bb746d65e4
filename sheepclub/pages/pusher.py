"""Works out each change once, and hands it to the open pages that show it.

An event only wakes it. What is out of date is found from the revisions, so a lost event costs time.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, InterfaceError
from django.http import Http404

from games.live.audience import is_outsider
from games.live.hub import Event, hub
from games.live.publish import ANY_PAGE
from games.live.regions import REGIONS, Wanted
from games.live.rendering import Rendered, Rendering
from games.live.threads import Threads
from games.players.models import Club, Member
from sheepclub.serving.turns import Rank, turns

logger = logging.getLogger(__name__)

LOOK_SECONDS = 2
# For the rest of a burst of changes, or of a page's messages.
GATHER_SECONDS = 0.03
LONGEST_REST_SECONDS = 0.5
# While Redis is down nothing says what has changed, so everything is rendered this often.
BLIND_SECONDS = 10


@dataclass
class Watch:
    wanted: Wanted
    # Of the copy that the page has.
    revision: str
    digest: str


class Page(Protocol):
    member_id: int | None
    watches: dict[str, Watch]

    def push(self, name: str, rendered: Rendered | None) -> None: ...


class Due(NamedTuple):
    page: Page
    watch: Watch
    revision: str


class Pusher:
    is_urgent = True

    def __init__(self) -> None:
        self.pages: set[Page] = set()
        self._thread = Threads("regions", 1)
        self._is_woken = asyncio.Event()

    def wake(self) -> None:
        self._is_woken.set()

    def post(self, event: Event) -> None:
        self.wake()

    async def keep_pushing(self) -> None:
        hub.join(self, [ANY_PAGE])
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_woken.wait(), LOOK_SECONDS)
            await asyncio.sleep(GATHER_SECONDS)
            await turns.give_way(Rank.REFRESH)
            self._is_woken.clear()
            started = time.monotonic()
            try:
                await self.push_what_is_due()
            except (DatabaseError, InterfaceError) as error:
                logger.warning("Pages wait for the database: %s", " ".join(str(error).split()))
            except Exception:
                logger.exception("Pages could not be brought up to date")
            # However fast the changes come, there is time for other work.
            await asyncio.sleep(min(time.monotonic() - started, LONGEST_REST_SECONDS))

    async def push_what_is_due(self) -> None:
        watched = [(page, watch) for page in self.pages for watch in page.watches.values()]
        if not watched:
            return
        rendering, started = Rendering(), time.monotonic()
        by_region = await self._thread.run(find_due, rendering, watched)
        # Personal ones first, since they take players to their boards.
        for name in sorted(by_region, key=lambda name: not REGIONS[name].is_personal):
            due = by_region[name]
            hand_out(due, await self._thread.run(render_all, rendering, due))
            await turns.give_way(Rank.REFRESH, since=started)


def find_due(rendering: Rendering, watched: Iterable[tuple[Page, Watch]]) -> dict[str, list[Due]]:
    wanted = {watch.wanted for _page, watch in watched}
    rendering.read_revisions(topic for each in wanted for topic in each.topics)
    blind = f"blind.{time.time() // BLIND_SECONDS}"
    revisions = {each: rendering.revision_of(each) or blind for each in wanted}
    by_region = defaultdict(list)
    for page, watch in watched:
        if watch.revision != revisions[watch.wanted]:
            by_region[watch.wanted.template].append(Due(page, watch, revisions[watch.wanted]))
    return by_region


def render_all(rendering: Rendering, due: Sequence[Due]) -> list[Rendered | None]:
    """All of one region. None for a page that may no longer see it, or whose subject has gone."""
    viewers: dict[int | None, Member] = rendering.once(dict)
    viewers |= Member.objects.in_bulk(
        {each.page.member_id for each in due} - viewers.keys() - {None}
    )
    members = (viewers.get(each.page.member_id) for each in due)
    seen_by = [each if each and each.is_active else AnonymousUser() for each in members]
    rendering.audience = seen_by
    is_private = rendering.once(_is_private)
    found: list[Rendered | None] = []
    for (_page, watch, _revision), viewer in zip(due, seen_by, strict=True):
        rendered = None
        if _may_see(watch.wanted, viewer, is_private):
            with suppress(Http404, ObjectDoesNotExist):
                rendered = rendering.render(watch.wanted, viewer)
        found.append(rendered)
    return found


def hand_out(due: Sequence[Due], found: Sequence[Rendered | None]) -> None:
    for (page, watch, revision), rendered in zip(due, found, strict=True):
        watch.revision = revision
        if rendered is None or rendered.digest != watch.digest:
            watch.digest = rendered.digest if rendered else ""
            page.push(watch.wanted.template, rendered)


def _is_private() -> bool:
    return Club.objects.filter(is_private=True).exists()


def _may_see(wanted: Wanted, viewer: Any, is_private: bool) -> bool:
    region = wanted.region
    if region.is_personal and wanted.member_id != viewer.pk:
        return False
    if is_outsider(viewer) and not wanted.is_for_outsiders:
        return False
    return not is_private or region.is_own_business or getattr(viewer, "is_approved", False)


pusher = Pusher()

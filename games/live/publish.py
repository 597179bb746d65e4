"""Tell listeners about a change, once it is safely stored."""

import logging
from collections.abc import Sequence
from threading import local

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction
from redis import RedisError

from games.live import revisions
from games.live.hub import GROUP, Event, envelope, hub
from games.live.models import Announcement

logger = logging.getLogger(__name__)

# Heard by everyone who is not a member in good standing.
VISITORS = "visitors"
# Heard by whatever follows all pages.
ANY_PAGE = "pages"
PAGE_CHANGED = {"type": "page.changed"}


class Unannounced(local):
    """The pages that this thread's transaction has changed. After a rollback they do no harm."""

    def __init__(self) -> None:
        self.topics: set[str] = set()


_unannounced = Unannounced()


def member_topic(member_id: int) -> str:
    return f"member.{member_id}"


def page_topic(name: str) -> str:
    """Page topics carry no data, so anyone may listen to any of them."""
    return f"page.{name}"


def publish(topics: Sequence[str], event: Event) -> None:
    if not topics:
        return
    if not (hub.is_serving or settings.REDIS_URL):
        Announcement.objects.bulk_create(Announcement(topic=each, event=event) for each in topics)
    elif event == PAGE_CHANGED:
        _unannounced.topics.update(topics)
        transaction.on_commit(_announce_pages)
    else:
        transaction.on_commit(lambda: _send(topics, event))


def refresh_pages(*names: str) -> None:
    publish([page_topic(name) for name in names], PAGE_CHANGED)


def refresh_members(*member_ids: int) -> None:
    """Refresh every page that these members have open."""
    publish([member_topic(each) for each in member_ids], PAGE_CHANGED)


def recheck_sessions(member_id: int) -> None:
    """Make a member's sockets reconnect, so that those of an ended session lose their seat."""
    publish([member_topic(member_id)], {"type": "session.recheck"})


def recheck_visitors() -> None:
    publish([VISITORS], {"type": "session.recheck"})


def relay_announcements() -> None:
    if not hub.is_serving:
        return
    if waiting := list(Announcement.objects.order_by("pk")):
        with transaction.atomic():
            for announcement in waiting:
                publish([announcement.topic], announcement.event)
            Announcement.objects.filter(pk__lte=waiting[-1].pk).delete()


def _announce_pages() -> None:
    """As one event, however many of a transaction's steps asked for it."""
    topics, _unannounced.topics = list(_unannounced.topics), set()
    if topics:
        revisions.advance(topics)
        _send([*topics, ANY_PAGE], PAGE_CHANGED)


def _send(topics: Sequence[str], event: Event) -> None:
    if hub.is_serving:
        hub.send_from_any_thread(topics, event)
        return
    try:
        async_to_sync(get_channel_layer().group_send)(GROUP, envelope([(topics, event)]))
    except (RedisError, OSError) as error:
        # What has been stored stands, and the web processes will find it.
        logger.warning("Redis did not take an event: %r", error)

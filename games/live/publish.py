"""Tell listeners about a change, once it is safely stored."""

import logging
from collections.abc import Sequence

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction
from redis import RedisError

from games.live.hub import GROUP, Event, envelope, hub
from games.live.models import Announcement

logger = logging.getLogger(__name__)

# Heard by everyone who is not a member in good standing.
VISITORS = "visitors"


def member_topic(member_id: int) -> str:
    return f"member.{member_id}"


def page_topic(name: str) -> str:
    """Page topics carry no data, so anyone may listen to any of them."""
    return f"page.{name}"


def publish(topics: Sequence[str], event: Event) -> None:
    if not topics:
        return
    if hub.is_serving or settings.REDIS_URL:
        transaction.on_commit(lambda: _send(topics, event))
    else:
        Announcement.objects.bulk_create(Announcement(topic=each, event=event) for each in topics)


def refresh_pages(*names: str) -> None:
    publish([page_topic(name) for name in names], {"type": "page.changed"})


def refresh_members(*member_ids: int) -> None:
    """Refresh every page that these members have open."""
    publish([member_topic(each) for each in member_ids], {"type": "page.changed"})


def recheck_sessions(member_id: int) -> None:
    """Make a member's sockets reconnect, so that those of an ended session lose their seat."""
    publish([member_topic(member_id)], {"type": "session.recheck"})


def recheck_visitors() -> None:
    publish([VISITORS], {"type": "session.recheck"})


def relay_announcements() -> None:
    if not hub.is_serving:
        return
    if waiting := list(Announcement.objects.order_by("pk")):
        for announcement in waiting:
            _send([announcement.topic], announcement.event)
        Announcement.objects.filter(pk__lte=waiting[-1].pk).delete()


def _send(topics: Sequence[str], event: Event) -> None:
    if hub.is_serving:
        hub.send_from_any_thread(topics, event)
        return
    try:
        async_to_sync(get_channel_layer().group_send)(GROUP, envelope([(topics, event)]))
    except (RedisError, OSError) as error:
        # What has been stored stands, and the web processes will find it.
        logger.warning("Redis did not take an event: %r", error)

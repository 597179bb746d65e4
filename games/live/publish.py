"""Tell listeners about a change, once it is safely stored."""

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from games.live.layer import Event, LocalLayer
from games.live.models import Announcement

# Heard by everyone who is not a member in good standing.
VISITORS = "visitors"


def member_topic(member_id: int) -> str:
    return f"member.{member_id}"


def page_topic(name: str) -> str:
    """Page topics carry no data, so anyone may listen to any of them."""
    return f"page.{name}"


def publish(topic: str, event: Event) -> None:
    layer = get_channel_layer()
    if isinstance(layer, LocalLayer) and not layer.is_serving:
        Announcement.objects.create(topic=topic, event=event)
    else:
        # Robust, because a broker that is down must not fail a move that has been stored.
        transaction.on_commit(lambda: _send(topic, event), robust=True)


def refresh_pages(*names: str) -> None:
    for name in names:
        publish(page_topic(name), {"type": "page.changed"})


def refresh_members(*member_ids: int) -> None:
    """Refresh every page that these members have open."""
    for member_id in member_ids:
        publish(member_topic(member_id), {"type": "page.changed"})


def recheck_sessions(member_id: int) -> None:
    """Make a member's sockets reconnect, so that those of an ended session lose their seat."""
    publish(member_topic(member_id), {"type": "session.recheck"})


def recheck_visitors() -> None:
    publish(VISITORS, {"type": "session.recheck"})


def relay_announcements() -> None:
    for announcement in Announcement.objects.order_by("pk"):
        _send(announcement.topic, announcement.event)
        announcement.delete()


def _send(topic: str, event: Event) -> None:
    layer = get_channel_layer()
    if isinstance(layer, LocalLayer):
        layer.send_from_any_thread(topic, event)
    else:
        async_to_sync(layer.group_send)(topic, event)

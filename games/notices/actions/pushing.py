"""Sends the pushes that notices are waiting for."""

import logging
from datetime import datetime, timedelta
from email.utils import parseaddr
from threading import Lock
from urllib.parse import urlsplit

import orjson
from django.conf import settings
from django.utils import timezone, translation
from django.utils.text import Truncator

from games.notices import web_push
from games.notices.actions.subscriptions import private_key
from games.notices.kinds import KINDS
from games.notices.models import Notice, Push, Subscription
from games.players.models import Club
from games.players.web import site_address

logger = logging.getLogger(__name__)

RETRY_AFTER = [timedelta(minutes=each) for each in (0.5, 2, 10, 60, 240)]
BATCH = 25
# How long a service keeps one for a phone that is off.
USUAL_LIFE, FLEETING_LIFE = timedelta(days=2), timedelta(minutes=15)
BODY_LENGTH = 400
# A service that hangs may hold one of the worker's threads, but never those of the clocks.
_sending = Lock()


def sweep(now: datetime | None = None) -> None:
    if not _sending.acquire(blocking=False):
        return
    try:
        due = Push.objects.filter(due_at__lte=now or timezone.now()).select_related("subscription")
        for push in due.order_by("is_in_bulk", "due_at", "pk")[:BATCH]:
            _deliver(push, now or timezone.now())
    finally:
        _sending.release()


def _deliver(push: Push, now: datetime) -> None:
    row, to = Push.objects.filter(pk=push.pk), push.subscription
    retry_at = now + RETRY_AFTER[min(push.tries, len(RETRY_AFTER) - 1)]
    # Of two sweeps, only one can move the count on. The retry is booked first, in case of a crash.
    waiting = row.filter(tries=push.tries, due_at__lte=now)
    if not waiting.update(tries=push.tries + 1, due_at=retry_at):
        return
    if not (service := web_push.service_of(to.endpoint)):
        logger.warning("Member %s's push service is not one that this site sends to", to.member_id)
        to.delete()
        return
    notice = Notice.objects.select_related("member").filter(pk=push.notice_id).first()
    if notice and _is_wanted(notice, to) and (life := _life(notice, now)) > timedelta(0):
        status, wait = web_push.hand_over(to, _payload(notice), life, private_key(), _contact())
        if status in (404, 410):
            to.delete()
        elif not 200 <= status < 300:
            logger.warning("%s answered a push with %s", service, status or "nothing")
        if status in (0, 429):
            # Its other pushes would fare no better, and would hold up those to other services.
            queued = Push.objects.filter(subscription__endpoint__startswith=f"https://{service}/")
            queued.filter(due_at__lte=now).update(due_at=now + max(wait, RETRY_AFTER[0]))
        if (status in (0, 429) or status >= 500) and push.tries < len(RETRY_AFTER):
            row.update(due_at=max(retry_at, now + wait))
            return
    row.delete()


def _is_wanted(notice: Notice, to: Subscription) -> bool:
    return notice.member_id == to.member_id and notice.member.is_approved and not notice.is_seen


def _life(notice: Notice, now: datetime) -> timedelta:
    end = notice.created_at + (FLEETING_LIFE if KINDS[notice.kind].is_fleeting else USUAL_LIFE)
    return min(end, notice.time or end) - now


def _payload(notice: Notice) -> bytes:
    club = Club.objects.get()
    language = notice.member.language or club.language
    with timezone.override(notice.member.zone_in(club)), translation.override(language):
        body = "\n".join(filter(None, [str(notice), notice.note]))
    return orjson.dumps(
        {
            "title": club.name,
            "body": Truncator(body[: 2 * BODY_LENGTH]).chars(BODY_LENGTH),
            "path": notice.link,
            # The same on a retry, so that the phone shows it once.
            "tag": f"notice-{notice.pk}",
        }
    )


def _contact() -> str:
    """For the service's operators. Apple's refuses one that is no real address."""
    site = urlsplit(site_address())
    if site.scheme == "https":
        return f"https://{site.hostname}"
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"

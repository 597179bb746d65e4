"""An organiser's announcements."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.publish import refresh_members, refresh_pages
from games.live.sweeps import sweep_each
from games.notices.actions.broadcasts import BROADCASTERS, Broadcaster, broadcast
from games.notices.audiences import members_of
from games.notices.models import NewsItem, NewsReader, Notice
from games.players.models import Member
from games.players.permissions import require_organiser
from games.rules.errors import Refused

A_SECOND_PRESS = timedelta(minutes=2)
WHAT_IS_WRITTEN = ("title", "text", "audience", "happens_at", "place", "send_at")


@transaction.atomic
def post(item: NewsItem, by: Member, now: datetime) -> None:
    """It goes out in the background, at `send_at` or at once. After that, only a move is told."""
    require_organiser(by)
    before = NewsItem.objects.select_for_update().filter(pk=item.pk).first() if item.pk else None
    if item.pk and before is None:
        raise Refused(_("That announcement has been deleted."), "gone")
    item.sequence, item.changed_at = item.sequence + 1, now
    if before and before.send_at is None:
        item.send_at, item.posted_at = None, before.posted_at
        item.audience, item.audience_name = before.audience, before.audience_name
        item.save()
        has_moved = (item.happens_at, item.place) != (before.happens_at, before.place)
        if has_moved and item.happens_at and item.happens_at > now:
            broadcast("news", now, item=item.pk, kind_told="news-moved")
    elif item.send_at and item.send_at > now:
        item.posted_at = item.send_at
        item.save()
    else:
        _send_out(item, now)
    refresh_pages("news")


def is_repeat(item: NewsItem, now: datetime) -> bool:
    """Of one that has just been posted, as by a form that is sent twice."""
    alike = {name: getattr(item, name) for name in WHAT_IS_WRITTEN}
    return NewsItem.objects.filter(**alike, changed_at__gt=now - A_SECOND_PRESS).exists()


@transaction.atomic
def remove(item: NewsItem, by: Member, now: datetime | None = None) -> None:
    """Its notices are taken back. If it was of something still to come, that is told as off."""
    require_organiser(by)
    now = now or timezone.now()
    for stored in NewsItem.objects.select_for_update().filter(pk=item.pk):
        told = Notice.objects.filter(news_id=stored.pk)
        refresh_members(*told.filter(is_seen=False).values_list("member", flat=True))
        told.delete()
        if stored.send_at is None and stored.happens_at and stored.happens_at > now:
            ids = list(stored.readers.values_list("member", flat=True)) if stored.audience else None
            broadcast("news-off", now, ids=ids, title=stored.title)
        stored.delete()
    refresh_pages("news")


def sweep(now: datetime | None = None) -> None:
    due = NewsItem.objects.filter(send_at__lte=now or timezone.now())
    sweep_each(due.values_list("pk", flat=True), send_if_due, now)


@transaction.atomic
def send_if_due(item_id: int, now: datetime) -> None:
    for item in NewsItem.objects.select_for_update().filter(pk=item_id, send_at__lte=now):
        _send_out(item, now)
        refresh_pages("news")


def _send_out(item: NewsItem, now: datetime) -> None:
    item.send_at, item.posted_at = None, now
    item.save()
    broadcast("news", now, item=item.pk, kind_told="news")


def _readers(item: int, kind_told: str) -> QuerySet[Member]:
    """It locks the announcement, so that no notice is made of one that is being deleted."""
    found = NewsItem.objects.select_for_update().filter(pk=item).first()
    if found is None:
        return Member.objects.none()
    if found.audience and kind_told != "news":
        return Member.objects.filter(news_read__item=found)
    return members_of(found.audience)


def _readers_of_off(ids: list[int] | None, title: str) -> QuerySet[Member]:
    return Member.objects.full() if ids is None else Member.objects.filter(pk__in=ids)


def _drafts(members: Sequence[Member], item: int, kind_told: str) -> Iterator[Notice]:
    found = NewsItem.objects.get(pk=item)
    if found.audience:
        readers = (NewsReader(item=found, member=each) for each in members)
        NewsReader.objects.bulk_create(readers, ignore_conflicts=True)
    facts = {"what": found.title, "path": found.get_absolute_url(), "news_id": item}
    if kind_told == "news":
        return (Notice(member=each, kind=kind_told, **facts) for each in members)
    moved = members if found.happens_at else ()
    return (Notice(member=each, kind=kind_told, time=found.happens_at, **facts) for each in moved)


def _drafts_of_off(members: Sequence[Member], ids: object, title: str) -> Iterator[Notice]:
    path = reverse("news")
    return (Notice(member=each, kind="news-off", what=title, path=path) for each in members)


BROADCASTERS["news"] = Broadcaster(_readers, _drafts)
BROADCASTERS["news-off"] = Broadcaster(_readers_of_off, _drafts_of_off)

from datetime import datetime

from games.live.publish import refresh_pages
from games.notices.models import NewsItem
from games.players.models import Member
from games.players.permissions import require_organiser


def post(item: NewsItem, by: Member, now: datetime) -> None:
    require_organiser(by)
    if item.pk is None:
        item.posted_at = now
    item.sequence, item.changed_at = item.sequence + 1, now
    item.save()
    refresh_pages("news")


def remove(item: NewsItem, by: Member) -> None:
    require_organiser(by)
    item.delete()
    refresh_pages("news")

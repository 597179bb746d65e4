from games.notices.models.news import Broadcast, CalendarEntry, NewsItem, NewsReader
from games.notices.models.notices import Notice, Preferences
from games.notices.models.push import Push, PushKey, Subscription

__all__ = [
    "Broadcast",
    "CalendarEntry",
    "NewsItem",
    "NewsReader",
    "Notice",
    "Preferences",
    "Push",
    "PushKey",
    "Subscription",
]

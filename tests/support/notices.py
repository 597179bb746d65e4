from django.test import Client

from games.notices.actions import broadcasts, news
from games.notices.models import Broadcast


def dead_links(notices):
    """Those of the notices on show whose reader cannot open what they lead to."""
    dead = []
    for notice in notices:
        if notice.is_shown and notice.member.is_active:
            client = Client()
            client.force_login(notice.member)
            if client.get(notice.path, follow=True).status_code != 200:
                dead.append((notice.member.name, notice.kind, notice.path))
    return dead


def said_to(member):
    return [str(each) for each in member.notices.order_by("pk")]


def signed_in(member):
    client = Client()
    client.force_login(member)
    return client


def broadcast_all(now):
    news.sweep(now)
    for _sweep in range(100):
        broadcasts.sweep(now)
        if not Broadcast.objects.filter(due_at__lte=now).exists():
            return
    raise AssertionError("a broadcast never ends")

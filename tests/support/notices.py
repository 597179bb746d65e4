from django.test import Client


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

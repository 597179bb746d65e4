from collections.abc import Collection

from games.notices.kinds import Topic
from games.notices.models import Preferences
from games.players.models import Member, new_token


def choose(member: Member, on_site: Collection[str], by_mail: Collection[str]) -> None:
    # What is unwanted is stored, so that a topic added later starts switched on.
    unwanted = {
        "not_on_site": [topic for topic in Topic.values if topic not in on_site],
        "not_by_mail": [topic for topic in Topic.values if topic not in by_mail],
    }
    Preferences.objects.update_or_create(member=member, defaults=unwanted)


def set_feed(member: Member, is_on: bool) -> None:
    """Either way, the address that the feed had stops working."""
    token = new_token() if is_on else None
    Preferences.objects.update_or_create(member=member, defaults={"feed_token": token})

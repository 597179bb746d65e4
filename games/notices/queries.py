from dataclasses import dataclass

from django.db.models import Count, Max, Q

from games.notices.models import Preferences
from games.players.models import Member


@dataclass(frozen=True)
class Unseen:
    count: int
    # The id of the latest one that leads to the page on show.
    latest_here: int | None


def leading_to(path: str) -> Q:
    return Q(path=path) | Q(path__startswith=f"{path}#")


def unseen(member: Member, path: str) -> Unseen:
    here = leading_to(path)
    return Unseen(
        **member.notices.filter(is_seen=False).aggregate(
            count=Count("pk", filter=Q(is_shown=True)), latest_here=Max("pk", filter=here)
        )
    )


def preferences_of(member: Member) -> Preferences:
    return Preferences.objects.filter(member=member).first() or Preferences(member=member)

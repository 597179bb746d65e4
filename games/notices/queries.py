from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Max, Q

from games.notices.models import Notice, Preferences
from games.players.models import Member


@dataclass(frozen=True)
class Unseen:
    count: int
    # The id of the latest one that leads to the page on show.
    latest_here: int | None


def leading_to(path: str) -> Q:
    # No notice has a longer one, and SQLite refuses a very long pattern.
    path = path[:1000]
    return Q(path=path) | Q(path__startswith=f"{path}#")


class Pile(NamedTuple):
    """A member's unseen notices that lead to one address."""

    path: str
    shown: int
    latest: int


def unseen_piles(members: Sequence[Member]) -> dict[int, list[Pile]]:
    found: dict[int, list[Pile]] = {member.pk: [] for member in members}
    notices = Notice.objects.filter(member__in=list(found), is_seen=False).order_by()
    piles = notices.values_list("member", "path").annotate(
        shown=Count("pk", filter=Q(is_shown=True)), latest=Max("pk")
    )
    for member_id, *pile in piles:
        found[member_id].append(Pile._make(pile))
    return found


def unseen_among(piles: Sequence[Pile], path: str) -> Unseen:
    here = (each.latest for each in piles if path in (each.path, each.path.partition("#")[0]))
    return Unseen(sum(each.shown for each in piles), max(here, default=None))


def unseen(member: Member, path: str) -> Unseen:
    return unseen_among(unseen_piles([member])[member.pk], path)


def mail_held_up(now: datetime) -> int:
    """Being tried again, or queued behind a mail server that does not answer."""
    waiting = Notice.objects.filter(mail_due_at__isnull=False)
    return waiting.filter(Q(mail_tries__gt=0) | Q(mail_due_at__lte=now)).count()


def preferences_of(member: Member) -> Preferences:
    return Preferences.objects.filter(member=member).first() or Preferences(member=member)

"""Telling many members in the background, once each, a short transaction at a time."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.live.sweeps import sweep_each
from games.notices.actions.telling import send
from games.notices.models import Broadcast, Notice
from games.players.models import Member

# Moves wait for SQLite's write lock meanwhile.
MEMBERS_AT_ONCE = 100
STEPS_A_SWEEP = 2


class Broadcaster(NamedTuple):
    """Both take a broadcast's facts as keywords, and see things as they stand when it goes out."""

    readers: Callable[..., QuerySet[Member]]
    drafts: Callable[..., Iterable[Notice]]


BROADCASTERS: dict[str, Broadcaster] = {}


def broadcast(kind: str, now: datetime, wait: timedelta = timedelta(0), **facts: Any) -> None:
    """One that is waiting and has told nobody yet will do."""
    if not Broadcast.objects.filter(kind=kind, facts=facts, told_up_to=0).exists():
        Broadcast.objects.create(kind=kind, facts=facts, due_at=now + wait)


def sweep(now: datetime | None = None) -> None:
    """Only a few steps of each, so that the hall keeps most of the processor."""
    due = Broadcast.objects.filter(due_at__lte=now or timezone.now()).order_by("pk")
    sweep_each([*due.values_list("pk", flat=True)] * STEPS_A_SWEEP, tell_some, now)


@transaction.atomic
def tell_some(broadcast_id: int, now: datetime) -> None:
    """The notices and the note of how far it has got are stored together."""
    for row in Broadcast.objects.select_for_update(skip_locked=True).filter(pk=broadcast_id):
        readers, drafts = BROADCASTERS[row.kind]
        left = readers(**row.facts).filter(pk__gt=row.told_up_to, login__isnull=False)
        members: Sequence[Member] = list(left.order_by("pk")[:MEMBERS_AT_ONCE])
        send(drafts(members, **row.facts) if members else (), now)
        if len(members) < MEMBERS_AT_ONCE:
            row.delete()
        else:
            row.told_up_to = members[-1].pk
            row.save(update_fields=["told_up_to"])

"""Announcing a new event to the club, and final placings to an event's players."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Case, F, Q, QuerySet, When
from django.utils import timezone

from games.live.publish import refresh_members
from games.notices.actions.broadcasts import BROADCASTERS, Broadcaster, broadcast
from games.notices.actions.telling import retract
from games.notices.models import Notice
from games.players.models import Member
from tournaments.actions.common import lock
from tournaments.actions.eligibility import outside_category
from tournaments.models import Entry, Tournament

# For an organiser to mend a slip before everyone hears of it.
SECOND_THOUGHTS = {"new-event": timedelta(minutes=10), "placings": timedelta(minutes=2)}
PLACINGS = ("placed", "team-placed")


def announce_new(tournament: Tournament, now: datetime) -> None:
    broadcast("new-event", now, SECOND_THOUGHTS["new-event"], event=tournament.pk)


def announce_placings(tournament: Tournament) -> None:
    """Or take them back, if it is no longer finished. The caller holds its lock."""
    if tournament.status == Tournament.Status.FINISHED and not tournament.is_imported:
        broadcast("placings", timezone.now(), SECOND_THOUGHTS["placings"], event=tournament.pk)
    elif told := list(tournament.entries.exclude(told_rank=None).values_list("member", flat=True)):
        retract(told, PLACINGS, tournament.get_absolute_url())
        tournament.entries.update(told_rank=None)
        refresh_members(*told)


def _not_entered(event: int) -> QuerySet[Member]:
    """Nobody, if it has begun or gone meanwhile."""
    found = Tournament.objects.filter(pk=event).first()
    if found is None or found.status != Tournament.Status.OPEN:
        return Member.objects.none()
    entered = Entry.objects.filter(tournament__in=found.sections or [found]).values("member")
    return Member.objects.full().exclude(pk__in=entered)


def _invitations(members: Sequence[Member], event: int) -> Iterator[Notice]:
    tournament = lock(event)
    start = tournament.round_times.filter(number=1).values_list("starts_at", flat=True).first()
    facts = {"what": tournament.name, "path": tournament.get_absolute_url(), "time": start}
    outside = outside_category(tournament, members)
    for each in members:
        if each not in outside:
            yield Notice(member=each, kind="new-event-on" if start else "new-event", **facts)


def _untold(event: int) -> QuerySet[Entry]:
    """Those whose placing is not the one that they were last told."""
    finished = Entry.objects.filter(tournament=event, tournament__status=Tournament.Status.FINISHED)
    placed = finished.annotate(
        place=Case(When(squad=None, then="final_rank"), default="squad__final_rank")
    )
    return placed.filter(
        Q(place__isnull=False, told_rank=None)
        | Q(place=None, told_rank__isnull=False)
        | Q(place__lt=F("told_rank"))
        | Q(place__gt=F("told_rank"))
    )


def _players_untold(event: int) -> QuerySet[Member]:
    if Tournament.objects.filter(pk=event).exists():
        lock(event)
    return Member.objects.filter(pk__in=_untold(event).values("member"))


def _placings(members: Sequence[Member], event: int) -> Iterator[Notice]:
    tournament = Tournament.objects.get(pk=event)
    path = tournament.get_absolute_url()
    entries: list[Any] = list(
        _untold(event).filter(member__in=members).select_related("member", "squad")
    )
    retract([each.pk for each in members], PLACINGS, path)
    refresh_members(*(each.pk for each in members))
    for entry in entries:
        entry.told_rank = entry.place
    Entry.objects.bulk_create(
        entries, update_conflicts=True, unique_fields=["id"], update_fields=["told_rank"]
    )
    for entry in entries:
        team = (
            {"kind": "team-placed", "who": entry.squad.name} if entry.squad else {"kind": "placed"}
        )
        if entry.place:
            yield Notice(
                member=entry.member, place=entry.place, what=tournament.name, path=path, **team
            )


BROADCASTERS["new-event"] = Broadcaster(_not_entered, _invitations)
BROADCASTERS["placings"] = Broadcaster(_players_untold, _placings)

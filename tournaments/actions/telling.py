"""What a tournament tells its players."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Prefetch, Q, QuerySet
from django.urls import reverse

from games.live.publish import refresh_members
from games.notices.actions.telling import lapse_at, retract, send, tell
from games.notices.models import Notice
from games.play.actions.notify import drafts_for
from games.play.models import Match, Participant
from games.players.models import Member
from tournaments.actions.common import lock
from tournaments.models import Entry, Round, Table, Tournament

TABLES_AT_ONCE = 25
PATHS_AT_ONCE = 10_000


def tell_pairings(round_id: int, now: datetime) -> None:
    """A few tables to a transaction, so that no game waits. Each is told once, whoever tries."""
    untold = Table.objects.filter(round=round_id, is_told=False).order_by("pk")
    players = Prefetch("match__participants", Participant.objects.select_related("member"))
    in_full = untold.select_related("match", "round__tournament").prefetch_related(players)
    while tables := list(in_full[:TABLES_AT_ONCE]):
        drafts = {(table.pk, table.match.status): _notices(table) for table in tables}
        with transaction.atomic():
            lock(tables[0].round.tournament_id)
            left = untold.filter(pk__in=[table.pk for table in tables])
            standing = list(left.values_list("pk", "match__status"))
            left.update(is_told=True)
            send((each for key in standing for each in drafts.get(key, ())), now)


def tell_entrants(
    tournament: Tournament,
    members: Iterable[Member],
    kind: str,
    now: datetime,
    by: Member | None = None,
    **facts: Any,
) -> None:
    """Other than whoever has done it."""
    others = (each for each in members if each != by)
    tell(others, kind, tournament.get_absolute_url(), now, what=tournament.name, **facts)


def retract_from(tournament: Tournament, members: Iterable[Member], *kinds: str) -> None:
    retract([each.pk for each in members], kinds, tournament.get_absolute_url())


def tell_round_over(tournament: Tournament, rounds: Iterable[Round] | None = None) -> None:
    members = [each.pk for each in players_of(tournament)]
    tables = Table.objects.filter(round__in=tournament.rounds.all() if rounds is None else rounds)
    paths = paths_to(tables.exclude(match__status=Match.Status.PLAYING))
    lapse_at(members, ["paired", "paired-to-arrange", "opponent-left", "awaited"], paths)
    refresh_members(*members)


def lapse_waiting(tournament: Tournament) -> None:
    """At a new round, whatever said that there was no match to play."""
    members = list(players_of(tournament).values_list("pk", flat=True))
    lapse_at(members, ["bye", "undone", "stood-down"], [tournament.get_absolute_url()])


def tell_cancelled(tournament: Tournament, by: Member, now: datetime) -> None:
    tell_round_over(tournament)
    tell_entrants(tournament, players_of(tournament), "cancelled", now, by)


def tell_deleted(tournament: Tournament, by: Member, now: datetime) -> None:
    """Before it goes. Nothing may lead to its pages afterwards."""
    paths = paths_to(Table.objects.filter(round__tournament=tournament))
    # By address alone, since those who have left it keep their notices too.
    Notice.objects.filter(path__startswith=tournament.get_absolute_url()).delete()
    for start in range(0, len(paths), PATHS_AT_ONCE):
        Notice.objects.filter(path__in=paths[start : start + PATHS_AT_ONCE]).delete()
    if not tournament.is_over:
        others = players_of(tournament).exclude(pk=by.pk)
        tell(others, "cancelled", reverse("tournaments"), now, what=tournament.name)


def players_of(tournament: Tournament) -> QuerySet[Member]:
    still_in = tournament.entries.exclude(status=Entry.Status.WITHDRAWN)
    is_in = Q(pk__in=still_in.values("member"))
    if tournament.team_boards:
        is_in |= Q(pk__in=tournament.teams.values("captain"))
    return Member.objects.filter(is_in, login__isnull=False)


def paths_to(tables: QuerySet[Table]) -> list[str]:
    """Every address that a notice about one of them can have."""
    told = tables.filter(match__participants__member__login__isnull=False).distinct()
    return [
        reverse(route, args=[pk])
        for table, match in told.values_list("pk", "match")
        for route, pk in (("table", table), ("match", match), ("match-times", match))
    ]


def _notices(table: Table) -> list[Notice]:
    match, tournament = table.match, table.round.tournament
    seated = list(match.participants.all())
    players, name = [each.member for each in seated], tournament.name
    if table.is_walkover and not match.is_playing:
        counts = not tournament.entries.filter(member__in=players, is_struck_out=True).exists()
        drafts = drafts_for(
            players, "left-walkover" if counts else "bye", table.get_absolute_url(), what=name
        )
        return [draft for draft, each in zip(drafts, seated, strict=True) if not each.forfeited]
    if not match.is_playing:
        return []
    if match.is_booked:
        return drafts_for(players, "paired-to-arrange", match.times_url, what=name)
    path = (match if match.online else table).get_absolute_url()
    return drafts_for(players, "paired", path, what=name)

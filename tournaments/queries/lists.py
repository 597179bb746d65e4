from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.play.models import Participant
from games.players.names import fold
from tournaments.models import Entry, KeptApart, Round, RoundTime, Table, Tournament
from tournaments.pairing.plans import Apart

CURRENT = (Tournament.Status.OPEN, Tournament.Status.RUNNING)


def listed_tournaments() -> QuerySet[Tournament]:
    # Joining both would read every entry once for each round.
    entered = Entry.objects.filter(tournament=OuterRef("pk")).exclude(status=Entry.Status.WAITING)
    counted = entered.order_by().values("tournament").annotate(count=Count("pk")).values("count")
    rounds = Round.objects.filter(tournament=OuterRef("pk")).order_by("-number")
    return Tournament.objects.annotate(
        entry_count=Coalesce(Subquery(counted), 0),
        rounds_started=Subquery(rounds.values("number")[:1]),
    ).order_by("-created_at", "-pk")


def current_tournaments() -> QuerySet[Tournament]:
    return listed_tournaments().filter(status__in=CURRENT)


def listed_tables() -> QuerySet[Table]:
    shown = Table.objects.exclude(round__tournament__status=Tournament.IMPORTING)
    # What a row points to is joined: prefetched, it is a chain of ORs, of which SQLite takes 1,000.
    tables = shown.select_related(
        "round", "match__rated_result", "report__by", "report__disputed_by"
    )
    players = Prefetch("match__participants", Participant.objects.select_related("member"))
    return tables.prefetch_related(players, "match__rated_result__lines", "match__bookings")


def adjourned_tables(tournament: Tournament) -> QuerySet[Table]:
    found = listed_tables().filter(round__tournament=tournament, match__provisional__isnull=False)
    return found.order_by("round__number", "number")


def reported_tables() -> QuerySet[Table]:
    """Those whose reports wait for an opponent or an organiser, with the disputed ones first."""
    waiting = listed_tables().filter(report__isnull=False, match__status="playing")
    disputed_first = F("report__disputed_by").asc(nulls_last=True)
    return waiting.select_related("round__tournament").order_by(disputed_first, "report__pk")


def tables_of(round_: Round) -> QuerySet[Table]:
    return listed_tables().filter(round=round_)


def numbered_entries(tournament: Tournament) -> dict[int, Entry]:
    entries = tournament.entries.filter(number__isnull=False).select_related("member")
    return {entry.number or 0: entry for entry in entries}


def kept_apart(tournament: Tournament, entries: Mapping[int, Entry], round_: int = 0) -> Apart:
    """Among these, by starting number."""
    numbers = {entry.pk: number for number, entry in entries.items()}
    kept = KeptApart.objects.filter(one__tournament=tournament)
    pairs = frozenset(
        (numbers[one], numbers[other])
        for one, other, rounds in kept.values_list("one_id", "other_id", "rounds")
        if {one, other} <= numbers.keys() and (not rounds or round_ in rounds)
    )
    teams = {number: fold(entry.team) for number, entry in entries.items() if entry.team}
    return Apart(pairs, teams if tournament.keeps_teams_apart else {})


def wanted_round_times() -> QuerySet[RoundTime]:
    """Without those of rounds that will never be played."""
    rows = RoundTime.objects.select_related("tournament")
    is_wanted = Q(tournament__status=Tournament.Status.OPEN) | Q(
        number__lte=F("tournament__rounds_total")
    )
    return rows.filter(is_wanted).order_by("starts_at", "pk")


def coming_round_times() -> QuerySet[RoundTime]:
    started = Round.objects.filter(tournament=OuterRef("tournament"), number=OuterRef("number"))
    return wanted_round_times().filter(~Exists(started), tournament__status__in=CURRENT)


def next_club_night(now: datetime) -> RoundTime | None:
    """The next start of something that is played in the hall, all at once."""
    coming = coming_round_times().filter(starts_at__gte=now, tournament__window_days=0)
    return coming.exclude(tournament__venue=Tournament.Venue.ONLINE).first()


def runs_desk(user: Any, tournament_id: int) -> bool:
    """As an organiser, or as one of its helpers."""
    if getattr(user, "is_organiser", False):
        return True
    is_member = getattr(user, "is_full_member", False)
    return is_member and user.helping.filter(tournament=tournament_id).exists()

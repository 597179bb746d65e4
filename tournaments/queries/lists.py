from django.db.models import Count, Max, Prefetch, Q, QuerySet

from games.play.queries import listed_matches
from tournaments.models import Entry, Round, Table, Tournament

CURRENT = (Tournament.Status.OPEN, Tournament.Status.RUNNING)


def listed_tournaments() -> QuerySet[Tournament]:
    entered = ~Q(entries__status=Entry.Status.WAITING)
    return Tournament.objects.annotate(
        entry_count=Count("entries", distinct=True, filter=entered),
        rounds_started=Max("rounds__number"),
    ).order_by("-created_at", "-pk")


def current_tournaments() -> QuerySet[Tournament]:
    return listed_tournaments().filter(status__in=CURRENT)


def listed_tables() -> QuerySet[Table]:
    tables = Table.objects.select_related("round", "report__by", "report__disputed_by")
    return tables.prefetch_related(Prefetch("match", listed_matches()))


def tables_of(round_: Round) -> QuerySet[Table]:
    return listed_tables().filter(round=round_)


def numbered_entries(tournament: Tournament) -> dict[int, Entry]:
    entries = tournament.entries.filter(number__isnull=False).select_related("member")
    return {entry.number or 0: entry for entry in entries}

"""Keeps the final placings, and the titles of the series that add them up."""

from collections.abc import Iterable

from django.db.models import QuerySet

from games.live.publish import refresh_pages
from tournaments.models import Entry, Series, Title, Tournament
from tournaments.queries.history import Row
from tournaments.queries.series import SeriesTable
from tournaments.standings.cards import Kind


def store_final_ranks(standings: Iterable[Row]) -> None:
    fields, moved = ["final_rank", "final_points", "has_played"], []
    for row in standings:
        entry, standing = row.entry, row.standing
        rank = standing.rank if standing.is_placed else None
        values = (rank, standing.points, bool(standing.card.of_kind(Kind.PLAYED)))
        if values != (entry.final_rank, entry.final_points, entry.has_played):
            entry.final_rank, entry.final_points, entry.has_played = values
            moved.append(entry)
    # As an upsert, which is many times faster than bulk_update.
    Entry.objects.bulk_create(
        moved, update_conflicts=True, unique_fields=["id"], update_fields=fields
    )


def series_of(tournament: Tournament) -> QuerySet[Series]:
    """It stays the same list if the tournament is then deleted."""
    return Series.objects.filter(pk__in=[*tournament.in_series.values_list("series", flat=True)])


def award_titles(changed: QuerySet[Series]) -> None:
    """In the transaction that changed them, after any tournament's lock."""
    for series in changed.select_for_update().order_by("pk"):
        champions = SeriesTable(series).champions
        if set(series.titles.values_list("member", flat=True)) != {each.pk for each in champions}:
            series.titles.all().delete()
            Title.objects.bulk_create(Title(series=series, member=each) for each in champions)
        refresh_pages("tournaments")

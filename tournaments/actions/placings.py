"""Keeps the final placings, the prizes, and the titles of the series that add them up."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from games.live.publish import refresh_pages
from tournaments.actions.broadcasts import announce_placings
from tournaments.models import Award, Entry, Prize, Series, Team, Title, Tournament
from tournaments.queries.history import History, Row
from tournaments.queries.prizes import PrizeRow, due_in_event, due_in_series
from tournaments.queries.series import SeriesTable
from tournaments.queries.teams import Teams
from tournaments.standings.cards import Kind


def store_final_ranks(standings: Iterable[Row]) -> None:
    fields, moved = ["final_rank", "final_points", "has_played"], []
    for row in standings:
        entry, standing = row.entry, row.standing
        rank = standing.rank if standing.is_placed else None
        # A past event's sheet has places, but no rounds.
        is_on_a_sheet = standing.is_placed and not standing.card.lines
        values = (rank, standing.points, is_on_a_sheet or bool(standing.card.of_kind(Kind.PLAYED)))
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


def award(tournament: Tournament) -> None:
    """Once it has finished, been corrected or been reopened. The caller holds its lock."""
    history, is_finished = History(tournament), tournament.status == Tournament.Status.FINISHED
    _store_prizes(tournament.prizes.all(), due_in_event(history) if is_finished else [])
    if tournament.team_boards:
        tournament.teams.update(final_rank=None)
        placed = [row for row in Teams(history).standings if is_finished and row.standing.is_placed]
        for team, standing in placed:
            team.final_rank = standing.rank
        Team.objects.bulk_update([row.team for row in placed], ["final_rank"])
    announce_placings(tournament)
    award_titles(series_of(tournament))


def _store_prizes(prizes: QuerySet[Prize], rows: Sequence[PrizeRow]) -> None:
    Award.objects.filter(prize__in=prizes).delete()
    prizes.update(reason=[])
    for row in rows:
        row.prize.reason = row.reason
    Prize.objects.bulk_update([row.prize for row in rows], ["reason"])
    Award.objects.bulk_create(each for row in rows for each in row.awards)


def award_titles(changed: QuerySet[Series]) -> None:
    """In the transaction that changed them, after any tournament's lock."""
    for series in changed.select_for_update().order_by("pk"):
        table = SeriesTable(series)
        champions = table.champions
        _store_prizes(series.prizes.all(), due_in_series(table) if table.is_over else [])
        if set(series.titles.values_list("member", flat=True)) != {each.pk for each in champions}:
            series.titles.all().delete()
            Title.objects.bulk_create(Title(series=series, member=each) for each in champions)
        refresh_pages("tournaments")

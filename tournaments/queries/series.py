"""A series as it stands, in a fixed number of queries."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet

from games.players.models import Category, Member
from games.rules.matches import ranks_of
from games.sheets.writing import write_csv
from tournaments.models import Entry, Series, SeriesEvent, Title, Tournament
from tournaments.standings.series import Counted, Finish, Place, Score, series_table

LEFT_OUT = (Tournament.Status.CANCELLED, Tournament.IMPORTING)


class SeriesRow(NamedTuple):
    member: Member
    place: Place
    # One for each finished event.
    scores: list[Score | None]


class SeriesTable:
    def __init__(self, series: Series, category: Category | None = None) -> None:
        self.series, self.category = series, category

    @cached_property
    def events(self) -> list[SeriesEvent]:
        listed = self.series.events.exclude(tournament__status__in=LEFT_OUT)
        placed = Entry.objects.filter(tournament=OuterRef("tournament"), final_rank__isnull=False)
        # A night to which nobody came is left out too.
        listed = listed.filter(Exists(placed) | ~Q(tournament__status=Tournament.Status.FINISHED))
        by_date = F("tournament__ended_at").asc(nulls_last=True)
        return list(listed.select_related("tournament").order_by(by_date, "tournament_id"))

    @cached_property
    def finished(self) -> list[SeriesEvent]:
        return [each for each in self.events if each.tournament.is_over]

    @cached_property
    def to_come(self) -> list[float]:
        """Their weights. Those not yet created have the usual one."""
        unfinished = [each.weight for each in self.events if not each.tournament.is_over]
        return unfinished + [1.0] * (self.series.events_planned - len(self.events))

    @property
    def is_open_ended(self) -> bool:
        return self.series.takes_repeats and not self.series.events_planned

    @property
    def is_over(self) -> bool:
        return bool(self.finished) and not (self.to_come or self.is_open_ended)

    @cached_property
    def places(self) -> list[Place]:
        entries = Entry.objects.filter(
            tournament__in=[each.tournament_id for each in self.finished], number__isnull=False
        )
        fields = ("tournament", "member", "final_rank", "final_points", "has_played")
        finishes = defaultdict(list)
        for tournament, *finish in entries.order_by("member").values_list(*fields):
            finishes[tournament].append(Finish._make(finish))
        events = {e.pk: Counted(e.weight, finishes[e.tournament_id]) for e in self.finished}
        return series_table(events, self.series.scheme, [] if self.is_open_ended else self.to_come)

    @cached_property
    def ratings(self) -> dict[int, float | None]:
        """By member id, as each stood in their first event."""
        entries = Entry.objects.filter(
            tournament__in=[each.tournament_id for each in self.finished], number__isnull=False
        )
        return dict(entries.order_by("-tournament__ended_at").values_list("member", "rating"))

    @cached_property
    def rows(self) -> list[SeriesRow]:
        places = (
            _among(self.places, self.category.among(self.ratings)) if self.category else self.places
        )
        members = Member.objects.in_bulk([each.competitor for each in places])
        return [
            SeriesRow(
                members[each.competitor], each, [each.scores.get(e.pk) for e in self.finished]
            )
            for each in places
        ]

    @property
    def champions(self) -> list[Member]:
        return [row.member for row in self.rows if row.place.rank == 1] if self.is_over else []

    def describe(self, row: SeriesRow) -> dict[str, Any]:
        """For programs."""
        pairs = zip(self.finished, row.scores, strict=True)
        scores = {event.tournament.slug: score for event, score in pairs if score}
        return {
            "name": str(row.member),
            "rank": row.place.rank,
            "points": row.place.points,
            "events": {slug: each.points for slug, each in scores.items()},
            "dropped": [slug for slug, each in scores.items() if each.is_dropped],
            "can_still_win": row.place.can_still_win,
        }

    def as_csv(self) -> str:
        """A dropped score is text in brackets, so that a row's numbers add up to its points."""
        headings = ["Rank", "Name", "Points", *(each.tournament.name for each in self.finished)]
        rows: list[list[object]] = [
            [row.place.rank, str(row.member), row.place.points, *map(_cell, row.scores)]
            for row in self.rows
        ]
        return write_csv([[*headings], *rows])


def _among(places: list[Place], members: set[int]) -> list[Place]:
    kept = [each for each in places if each.competitor in members]
    ranks = iter(ranks_of([-each.rank for each in kept if each.rank]))
    return [replace(each, rank=each.rank and next(ranks), can_still_win=False) for each in kept]


def _cell(score: Score | None) -> object:
    if score is None:
        return None
    return f"[{round(score.points, 6):g}]" if score.is_dropped else round(score.points, 6)


def listed_series() -> QuerySet[Series]:
    champions = Prefetch("titles", Title.objects.select_related("member"))
    counted = Series.objects.annotate(event_count=Count("events")).order_by("-created_at", "-pk")
    return counted.prefetch_related(champions)

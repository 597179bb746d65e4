"""A ladder as it stood at any moment, in a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import groupby
from typing import Any

from django.db.models import Case, Count, F, OuterRef, Q, QuerySet, Subquery, When, Window
from django.db.models.functions import RowNumber

from games.players.models import Category, Member
from games.players.queries import named_like
from games.ratings.models import Ladder, RatingSettings, ResultLine

INACTIVE_AFTER = timedelta(days=90)
MOVEMENT_OVER = timedelta(days=30)
FORM_LENGTH = 5
WON, LEVEL, LOST = Q(share__gt=0.5), Q(share=0.5), Q(share__lt=0.5)


class Group(StrEnum):
    ESTABLISHED = "established"
    PROVISIONAL = "provisional"
    INACTIVE = "inactive"


@dataclass
class Rung:
    member: Member
    rating: float
    results: int
    group: Group
    # Within its group.
    rank: int = 0
    movement: int = 0
    # The share of the points taken in each of the latest results, oldest first.
    form: list[float] = field(default_factory=list)
    record: tuple[int, ...] = (0, 0, 0)

    @property
    def shown(self) -> int:
        return round(self.rating)


class Standing:
    """Established members first, then provisional, then inactive; each best first.

    Only figures are read for everyone. A slice fetches the members that it shows.
    """

    def __init__(
        self,
        ladder: Ladder,
        moment: datetime,
        is_past: bool = False,
        search: str = "",
        category: Category | None = None,
    ) -> None:
        rated: QuerySet[Any] = ladder.ratings.filter(member__is_guest=False)
        figures: dict[str, Any] = {
            "rating": F("value"),
            "count": F("results"),
            "latest": F("last_played"),
        }
        if is_past:
            lines = ResultLine.objects.filter(
                ladder=ladder, member=OuterRef("member"), played_at__lt=moment
            )
            last = lines.order_by("-played_at", "-result_id")
            names: dict[str, Any] = {
                "rating": F("after"),
                "count": F("results_before") + 1,
                "latest": F("played_at"),
            }
            figures = {key: Subquery(last.values_list(each)[:1]) for key, each in names.items()}
        is_away = ~Q(member__status=Member.Status.ACTIVE) | Q(latest__lt=moment - INACTIVE_AFTER)
        is_new = Q(count__lt=RatingSettings.current().provisional_results)
        self._rows = (
            rated.annotate(**figures)
            .filter(rating__isnull=False)
            .annotate(tier=Case(When(is_away, 2), When(is_new, 1), default=0))
            .order_by("tier", "-rating", "member__plain_name", "member_id")
        )
        if category:
            self._rows = self._rows.filter(category.people("member__"), category.rated("rating"))
        self._search = search

    def __getitem__(self, wanted: slice) -> list[Rung]:
        found = (
            self._rows.filter(named_like(self._search, "member__")) if self._search else self._rows
        )
        shown = list(found.values_list("member_id", "rating", "count", "tier")[wanted])
        members, ranks = Member.objects.in_bulk([each[0] for each in shown]), self._ranks(shown)
        return [
            Rung(members[pk], rating, count, list(Group)[tier], ranks[tier, rating])
            for pk, rating, count, tier in shown
        ]

    def figures(self) -> list[tuple[int, float, int, int]]:
        """Everyone's id, rating, number of results and place in `Group`."""
        return list(self._rows.values_list("member_id", "rating", "count", "tier"))

    def place_of(self, member_id: int | None) -> int | None:
        """How many stand above a member, or None if they are not on it."""
        for tier, rating, name in self._rows.filter(member=member_id or 0).values_list(
            "tier", "rating", "member__plain_name"
        ):
            above = Q(tier__lt=tier) | Q(tier=tier, rating__gt=rating)
            return self._rows.filter(
                above | Q(tier=tier, rating=rating, member__plain_name__lt=name)
            ).count()
        return None

    def _ranks(self, shown: Sequence[tuple[int, float, int, int]]) -> dict[tuple[int, float], int]:
        ranks: dict[tuple[int, float], int] = {}
        if shown:
            _pk, lowest, _count, tier = shown[-1]
            so_far = self._rows.filter(
                Q(tier__lt=tier) | Q(tier=tier, rating__gte=lowest), tier__gte=shown[0][3]
            )
            for _tier, group in groupby(
                so_far.values_list("tier", "rating"), key=lambda each: each[0]
            ):
                for rank, key in enumerate(group, start=1):
                    ranks.setdefault(key, rank)
        return ranks


def top_of(
    ladder: Ladder, count: int, now: datetime, category: Category | None = None
) -> list[Rung]:
    """Of a ladder that may not be stored yet."""
    stored = Ladder.objects.filter(game=ladder.game, variant=ladder.variant).first()
    if stored is None:
        return []
    add_detail(stored, rungs := Standing(stored, now, category=category)[:count], now)
    return rungs


def add_detail(ladder: Ladder, shown: Sequence[Rung], moment: datetime) -> None:
    """Fill in movement, form and record, for the few rungs that a page shows."""
    by_id = {rung.member.pk: rung for rung in shown}
    lines = ResultLine.objects.filter(ladder=ladder, member__in=list(by_id), played_at__lt=moment)
    counts = (Count("pk", filter=outcome) for outcome in (WON, LEVEL, LOST))
    for member_id, *record in (
        lines.order_by().values_list("member_id").annotate(**dict(zip("wdl", counts, strict=True)))
    ):
        by_id[member_id].record = tuple(record)
    newest_first = Window(
        RowNumber(), partition_by=F("member"), order_by=["-played_at", "-result_id"]
    )
    for line in lines.annotate(back=newest_first).filter(back__lte=FORM_LENGTH).order_by("-back"):
        by_id[line.member_id].form.append(line.share)
    oldest_first = Window(
        RowNumber(), partition_by=F("member"), order_by=["played_at", "result_id"]
    )
    recent = lines.filter(played_at__gte=moment - MOVEMENT_OVER, before__isnull=False)
    for first in recent.annotate(nth=oldest_first).filter(nth=1):
        by_id[first.member_id].movement = by_id[first.member_id].shown - round(first.before or 0)

"""A ladder as it stood at any moment, in a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import groupby

from django.db.models import Count, F, Q, Window
from django.db.models.functions import RowNumber

from games.players.models import Member
from games.ratings.models import Ladder, RatingSettings, ResultLine
from games.ratings.queries import last_lines
from games.rules.matches import ranks_of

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


def rungs(ladder: Ladder, moment: datetime, is_past: bool = False) -> list[Rung]:
    """Established members first, then provisional, then inactive; each best first."""
    elo, ratings = RatingSettings.current().elo, list(ladder.ratings.select_related("member"))
    figures = [(each.member, each.value, each.results, each.last_played) for each in ratings]
    if is_past:
        last = last_lines(ladder, [each.member_id for each in ratings], before=(moment, 0))
        figures = [
            (each.member, line.after, line.results_before + 1, line.played_at)
            for each in ratings
            if (line := last.get(each.member_id)) and line.after is not None
        ]
    found = []
    for member, rating, results, played_at in figures:
        if not member.is_approved or (played_at and played_at < moment - INACTIVE_AFTER):
            group = Group.INACTIVE
        else:
            group = Group.PROVISIONAL if elo.is_provisional(results) else Group.ESTABLISHED
        found.append(Rung(member, rating, results, group))
    found.sort(
        key=lambda each: (list(Group).index(each.group), -each.rating, each.member.plain_name)
    )
    for _group, members in groupby(found, key=lambda each: each.group):
        listed = list(members)
        for rung, rank in zip(listed, ranks_of([each.rating for each in listed]), strict=True):
            rung.rank = rank
    return found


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

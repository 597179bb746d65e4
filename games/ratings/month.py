"""How a ladder has moved in the last 30 days: everyone's place, the climbers and the upsets."""

from collections.abc import Mapping
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, F, OuterRef, QuerySet, Subquery, Sum

from games.live.keeping import kept
from games.players.models import Member
from games.ratings.models import Ladder, ResultLine
from games.ratings.standings import MOVEMENT_OVER, Group, Standing
from games.rules.matches import ranks_of

SHOWN = 3
# A smaller gap makes no upset.
LEAST_GAP = 50


class Position(NamedTuple):
    member_id: int
    rating: float
    results: int
    group: Group
    # Within its group, as is the number of places climbed.
    rank: int
    climbed: int
    gained: int
    # How many stand above it on the whole ladder.
    above: int

    @property
    def shown(self) -> int:
        return round(self.rating)


class Upset(NamedTuple):
    line: ResultLine
    beaten: ResultLine
    gap: int


def positions(ladder: Ladder, now: datetime) -> Mapping[int, Position]:
    """By member id, from the top."""
    return kept((positions, ladder.pk), ("ladders", "members"), lambda: _positions(ladder, now))


def _positions(ladder: Ladder, now: datetime) -> dict[int, Position]:
    changes = _lines(ladder, now).order_by().values_list("member")
    summed = list(changes.annotate(gain=Sum(F("after") - F("before")), count=Count("pk")))
    gains, counts = ({row[0]: row[at] for row in summed} for at in (1, 2))
    found: dict[int, Position] = {}
    for tier, rows in groupby(Standing(ladder, now).figures(), key=lambda row: row[3]):
        group, members = list(Group)[tier], list(rows)
        earlier = {row[0]: row[1] - gains.get(row[0], 0) for row in members}
        # Someone whose every result is recent had no place to move from.
        known = [pk for pk, _rating, results, _tier in members if results > counts.get(pk, 0)]
        ranks_were = dict(zip(known, ranks_of([earlier[pk] for pk in known]), strict=True))
        ranks = zip(members, ranks_of([row[1] for row in members]), strict=True)
        for (pk, rating, results, _tier), rank in ranks:
            climbed, gained = ranks_were.get(pk, rank) - rank, round(rating) - round(earlier[pk])
            found[pk] = Position(pk, rating, results, group, rank, climbed, gained, len(found))
    return found


def climbers(ladder: Ladder, now: datetime) -> list[tuple[Member, Position]]:
    risen = (
        e for e in positions(ladder, now).values() if e.gained > 0 and e.group is not Group.INACTIVE
    )
    best = sorted(risen, key=lambda each: -each.gained)[:SHOWN]
    members = Member.objects.in_bulk([each.member_id for each in best])
    return [(members[each.member_id], each) for each in best if each.member_id in members]


def upsets(ladder: Ladder, now: datetime) -> list[Upset]:
    """Wins over the opponents who were rated furthest above."""
    below = ResultLine.objects.filter(
        result=OuterRef("result"), game_points__lt=OuterRef("game_points")
    ).order_by("-before")
    # Whoever beats a stronger opponent gains.
    wins = _lines(ladder, now).filter(share__gt=0.5, after__gt=F("before"))
    wins = wins.annotate(gap=Subquery(below.values("before")[:1]) - F("before"))
    best = list(
        wins.filter(gap__gte=LEAST_GAP)
        .annotate(beaten=Subquery(below.values("pk")[:1]))
        .select_related("member")
        .order_by("-gap", "-pk")[:SHOWN]
    )
    beaten = ResultLine.objects.select_related("member").in_bulk([each.beaten for each in best])
    return [Upset(e, beaten[e.beaten], round(e.gap)) for e in best if e.beaten in beaten]


def _lines(ladder: Ladder, now: datetime) -> QuerySet[ResultLine]:
    recent = ladder.results.filter(played_at__gte=now - MOVEMENT_OVER)
    return ResultLine.objects.filter(result__in=recent, after__isnull=False)

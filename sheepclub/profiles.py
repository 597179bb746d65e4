"""What a member's page shows beyond their matches, in a fixed number of queries."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.db.models import Count, F, Q, Window
from django.db.models.functions import RowNumber
from django.utils.translation import gettext as _

from games.play.models import Seat
from games.players.models import Member
from games.ratings.models import ResultLine
from games.rules.catalogue import rules_for

CHARTED_RESULTS = 100
CHART_WIDTH, CHART_HEIGHT = 600, 140
RIVALS = 10
PODIUM = 3


@dataclass(frozen=True)
class Chart:
    # For an SVG polyline, with one step to the right for each result.
    points: str
    lowest: int
    highest: int
    results: int


def charts(member: Member) -> dict[int, Chart]:
    """By ladder id."""
    newest_first = Window(
        RowNumber(), partition_by=F("ladder"), order_by=["-played_at", "-result_id"]
    )
    lines = member.result_lines.filter(after__isnull=False).annotate(back=newest_first)
    latest = lines.filter(back__lte=CHARTED_RESULTS).order_by("ladder_id", "-back")
    found = {}
    for ladder_id, group in groupby(latest, key=lambda line: line.ladder_id):
        own = list(group)
        ratings = [own[0].before or 0, *(line.after or 0 for line in own)]
        low, high = min(ratings), max(ratings)
        across, down = CHART_WIDTH / len(own), CHART_HEIGHT / (high - low or 1)
        points = (f"{across * n:.1f},{down * (high - each):.1f}" for n, each in enumerate(ratings))
        found[ladder_id] = Chart(" ".join(points), round(low), round(high), len(own))
    return found


def by_role(member: Member) -> list[dict[str, Any]]:
    """Games played on the site. Over the board nobody notes who won which leg."""
    seats = Seat.objects.filter(
        participant__member=member,
        rank__isnull=False,
        game__match__players__gt=1,
        game__match__has_bots=False,
    )
    keys = ("game__match__game", "number")
    rows = seats.exclude(game__match__status="void").order_by(*keys).values_list(*keys)
    return [
        {
            "game": rules_for(game).title,
            "role": rules_for(game).role_title(seat),
            "played": played,
            "won": won,
        }
        for game, seat, played, won in rows.annotate(
            played=Count("pk"), won=Count("pk", filter=Q(rank=1))
        )
    ]


def head_to_head(member: Member) -> list[dict[str, Any]]:
    """Against those met most often in rated play. At a table, a win is finishing above them."""
    theirs = ResultLine.objects.filter(result__lines__member=member).annotate(
        own=F("result__lines__game_points")
    )
    counted = (
        theirs.exclude(member=member)
        .values("member_id")
        .annotate(
            met=Count("pk"),
            won=Count("pk", filter=Q(own__gt=F("game_points"))),
            lost=Count("pk", filter=Q(own__lt=F("game_points"))),
        )
        .order_by("-met", "member_id")
    )
    rows = list(counted[:RIVALS])
    rivals = Member.objects.in_bulk([row["member_id"] for row in rows])
    return [
        {
            **row,
            "name": str(rivals[row["member_id"]]),
            "level": row["met"] - row["won"] - row["lost"],
        }
        for row in rows
    ]


def trophies(member: Member) -> list[dict[str, Any]]:
    titles = member.season_places.filter(rank=1).select_related("season", "ladder")
    podiums = member.entries.filter(final_rank__lte=PODIUM, squad=None).select_related("tournament")
    series = member.titles.select_related("series")
    with_team = member.entries.filter(has_played=True, squad__final_rank__lte=PODIUM)
    # A match between two teams has no podium.
    with_team = with_team.alias(field=Count("tournament__teams")).filter(field__gt=2)
    awards = member.awards.filter(is_own=True).select_related("prize__tournament", "prize__series")
    found: list[dict[str, Any]] = [
        *({"what": each.prize.owner, "detail": each.prize.name} for each in awards.reverse()),
        *(
            {"rank": rank, "what": each.tournament, "detail": each.team}
            for each in with_team.select_related("tournament", "squad")
            if (rank := each.squad and each.squad.final_rank)
        ),
        *({"rank": 1, "what": each.series, "detail": _("Series champion")} for each in series),
        *({"rank": 1, "what": each.season, "detail": each.ladder} for each in titles),
        *(
            {"rank": each.final_rank, "what": each.tournament, "detail": each.tournament.game_title}
            for each in podiums.order_by("final_rank", "-tournament__ended_at")
        ),
    ]
    return sorted(found, key=lambda each: each.get("rank", 1))

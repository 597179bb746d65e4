"""Members and results as CSV that imports to the same ratings, and the imports so far."""

from collections.abc import Iterator
from datetime import UTC, tzinfo
from itertools import groupby

from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.utils import translation

from games.players.models import Category, Club, Member
from games.ratings.models import Ladder, Rating, ResultLine
from games.rules.catalogue import rules_for
from games.rules.matches import ranks_of
from games.sheets.results import SEATS
from games.sheets.writing import write_csv
from games.transfers.models import Import, MemberChange, Trace

MEMBER_HEADINGS = (
    *("Name", "Email", "Rating", "Team"),
    *("Categories", "Year of birth", "Guardian email", "Note", "Guest"),
)


def club_zone() -> tzinfo:
    club = Club.objects.first()
    return club.zone if club else UTC


def undoable_imports() -> QuerySet[Import]:
    """The latest first."""
    traces = Exists(Trace.objects.filter(job=OuterRef("pk")))
    changes = Exists(MemberChange.objects.filter(job=OuterRef("pk")))
    return Import.objects.filter(traces | changes, status=Import.Status.DONE).order_by("-pk")


def members_csv() -> str:
    """The rating is the starting one, which the results then move."""
    started = Rating.objects.filter(start__isnull=False).order_by("-ladder_id")
    starts = dict(started.values_list("member_id", "start"))
    by_hand = Prefetch("categories", Category.objects.filter(is_by_hand=True))
    members = Member.objects.people().exclude(status=Member.Status.PENDING)
    rows = (
        [
            *(each.name, each.email, starts.get(each.pk, ""), each.team),
            "; ".join(map(str, each.categories.all())),
            *(each.birth_year or "", each.guardian_email, each.note),
            "yes" if each.is_guest else "",
        ]
        for each in members.prefetch_related(by_hand)
    )
    return write_csv([MEMBER_HEADINGS, *rows])


# The games are named in English, which is what the import reads.
@translation.override("en")
def results_csv() -> str:
    headings = [f"{kind} {seat}" for seat in SEATS for kind in ("Player", "Score", "Rank")]
    return write_csv([["Date", "Time", "Game", "Variant", *headings], *_result_rows()])


def _result_rows() -> Iterator[list[object]]:
    zone, ladders = club_zone(), Ladder.objects.in_bulk()
    lines = ResultLine.objects.order_by("played_at", "result_id", "pk").values_list(
        "result_id", "ladder_id", "played_at", "member__name", "game_points", "score"
    )
    for (_result, ladder_id, played_at), group in groupby(
        lines.iterator(), key=lambda line: line[:3]
    ):
        ladder, players = ladders[ladder_id], [line[3:] for line in group]
        rules = rules_for(ladder.game)
        # With its offset, or the hour that a clock change repeats would come back out of order.
        day, _, time = played_at.astimezone(zone).isoformat(timespec="seconds").partition("T")
        row: list[object] = [day, time, rules.title, ladder.variant]
        for (name, points, score), rank in zip(
            players, ranks_of([each[1] for each in players]), strict=True
        ):
            row += [name, int(points) if rules.legs > 1 else "" if score is None else score, rank]
        yield row + [""] * 3 * (len(SEATS) - len(players))

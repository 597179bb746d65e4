"""Several members' ratings over the same span of time, as lines for one SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from math import ceil, floor

from games.players.models import Member
from games.ratings.models import Ladder

WIDTH, HEIGHT = 600, 300
MOST_LINES = 6
# Of each member, the latest.
MOST_RESULTS = 500
STEPS = (10, 25, 50, 100, 250, 500, 1000)
MOST_RULINGS = 6


@dataclass(frozen=True)
class Line:
    member: Member
    points: str
    first: int
    last: int


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    # The ratings at which it is ruled, evenly spaced from the top.
    rulings: list[int]
    start: datetime
    end: datetime


def chart_of(
    ladder: Ladder, members: Sequence[Member], since: datetime | None, now: datetime
) -> Chart | None:
    courses = {each: found for each in members if (found := _course(ladder, each, since))}
    if not courses:
        return None
    start = min(course[0][0] for course in courses.values())
    ratings = [rating for course in courses.values() for _at, rating in course]
    low, high = min(ratings), max(ratings)
    step = next((each for each in STEPS if high - low <= each * (MOST_RULINGS - 2)), STEPS[-1])
    bottom, top = step * floor(low / step), step * ceil(high / step + 1e-9)
    span = max((now - start).total_seconds(), 1)

    def point(at: datetime, rating: float) -> str:
        across = WIDTH * (at - start).total_seconds() / span
        return f"{across:.1f},{HEIGHT * (top - rating) / (top - bottom):.1f}"

    lines = [
        Line(
            member,
            " ".join(point(*each) for each in [*course, (now, course[-1][1])]),
            round(course[0][1]),
            round(course[-1][1]),
        )
        for member, course in courses.items()
    ]
    return Chart(lines, list(range(top, bottom - 1, -step)), start, now)


def _course(ladder: Ladder, member: Member, since: datetime | None) -> list[tuple[datetime, float]]:
    """From the rating before the first result. An evening's results make one step."""
    own = member.result_lines.filter(ladder=ladder, after__isnull=False)
    own = own.filter(played_at__gte=since) if since else own
    lines = list(own.order_by("-played_at", "-result_id")[:MOST_RESULTS])[::-1]
    days = {each.played_at.date(): (each.played_at, each.after or 0) for each in lines}
    return [(lines[0].played_at, lines[0].before or 0), *days.values()] if lines else []

"""The roll of honour: who won each series, season and event."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Max, Q

from games.players.models import Club, Member
from games.ratings.models import Season, SeasonPlace
from tournaments.models import Entry, Team, Title, Tournament


class Honour(NamedTuple):
    day: date
    # A series, a season or an event.
    what: Any
    detail: str
    winners: list[Member | Team]
    # One of many like it, such as a weekly night.
    is_routine: bool


def years(club: Club) -> list[int]:
    """The latest first."""
    finished = Tournament.objects.filter(status=Tournament.Status.FINISHED)
    found = {each.year for each in finished.datetimes("ended_at", "year", tzinfo=club.zone)}
    return sorted(found | {each.year for each in Season.objects.dates("last_day", "year")})[::-1]


def of_years(wanted: Sequence[int], club: Club) -> list[Honour]:
    """The latest first."""
    winners = defaultdict(list)
    for day, what, detail, winner in _wins(wanted, club) if wanted else ():
        if day.year in wanted:
            winners[day, what, detail].append(winner)
    found = (
        Honour(day, what, detail, names, bool(getattr(what, "repeat_id", None)))
        for (day, what, detail), names in winners.items()
    )
    return sorted(
        found, key=lambda each: (each.day.year, not each.is_routine, each.day), reverse=True
    )


def _wins(wanted: Sequence[int], club: Club) -> Iterator[tuple[date, Any, str, Member | Team]]:
    # A year either side, since the database goes by the viewer's zone.
    span = (min(wanted) - 1, max(wanted) + 1)
    won = Q(final_rank=1, tournament__status=Tournament.Status.FINISHED)
    won &= Q(tournament__ended_at__year__range=span)
    titles = Title.objects.annotate(ended_at=Max("series__events__tournament__ended_at"))
    for title in titles.select_related("series", "member"):
        yield club.day_at(title.ended_at), title.series, "", title.member
    for place in SeasonPlace.objects.filter(rank=1).select_related("season", "ladder", "member"):
        yield place.season.last_day, place.season, str(place.ladder), place.member
    entries = Entry.objects.filter(won, squad=None).select_related("tournament", "member")
    firsts: list[tuple[Tournament, Member | Team]] = [(e.tournament, e.member) for e in entries]
    firsts += [(e.tournament, e) for e in Team.objects.filter(won).select_related("tournament")]
    for event, winner in firsts:
        yield club.day_at(event.ended_at or event.created_at), event, event.game_title, winner

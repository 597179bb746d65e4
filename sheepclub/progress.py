"""How a member is getting on, and whom they might play next, for their home page."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils import timezone, translation

from games.live import audience
from games.live.keeping import kept
from games.notices.models import NewsItem
from games.play.last_terms import last_terms, stake
from games.players.models import Club, Member
from games.ratings.models import RatingSettings
from games.ratings.month import Position, positions
from games.ratings.standings import Group
from games.rules.elo import Strength
from tournaments.models import Entry, Repeat, Series, Tournament
from tournaments.queries.lists import next_club_night
from tournaments.queries.series import SeriesTable
from tournaments.standings.series import Place

RIVALS = 3
# Enough to find that many who have a login.
NEIGHBOURS = 30


class Rival(NamedTuple):
    member: Member
    position: Position
    stake: tuple[int, ...]


class Night(NamedTuple):
    starts_at: datetime
    name: str
    place: str
    path: str


def progress_html(member: Member, club: Club, now: datetime) -> str:
    """Not kept live: in a hall, each result would have it worked out for every phone at home."""
    viewer = translation.get_language(), timezone.get_current_timezone_name(), audience.is_outside()
    return kept(
        (progress_html, member.pk, *viewer),
        ("ladders", "tournaments", "members", "matches", "news"),
        lambda: render_to_string("home/progress.html", _progress(member, club, now)),
    )


def _progress(member: Member, club: Club, now: datetime) -> dict[str, Any]:
    played = member.ratings.filter(results__gt=0).select_related("ladder")
    rating = played.order_by("-last_played").first()
    everyone = positions(rating.ladder, now) if rating else {}
    finished = member.entries.filter(tournament__status=Tournament.Status.FINISHED, has_played=True)
    last = finished.select_related("tournament", "squad").order_by("-tournament__ended_at").first()
    context: dict[str, Any] = {
        "club": club,
        "last": last,
        "field": last and _field_of(last),
        "own": (own := everyone.get(member.pk)),
        "rating": rating,
        "night": min(_nights(club, now), default=None),
    }
    ladder = rating.ladder if rating else None
    if ladder and own:
        context["terms"] = terms = last_terms(member, ladder.game, ladder.variant, club)
        context["rivals"] = _rivals(own, everyone, terms.rules.legs)
    series = Series.objects.filter(events__tournament__in=finished.values("tournament"))
    if latest := series.order_by("-events__tournament__ended_at").first():
        context |= {"series": latest, "place": _places(latest).get(member.pk)}
    return context


def _nights(club: Club, now: datetime) -> Iterator[Night]:
    """The next that is timetabled, that is announced, and that a repeat has yet to create."""
    if first := next_club_night(now):
        event = first.tournament
        yield Night(first.starts_at, event.name, event.place, event.get_absolute_url())
    announced = NewsItem.objects.public().filter(happens_at__gte=now).order_by("happens_at")
    if (item := announced.first()) and item.happens_at:
        yield Night(item.happens_at, item.title, item.place, item.get_absolute_url())
    for repeat in Repeat.objects.all():
        latest = repeat.events.order_by("pk").last()
        if latest and latest.venue != Tournament.Venue.ONLINE and not latest.window_days:
            coming = (each for each in repeat.starts(club.zone) if each >= now)
            start = next(e for e in coming if club.day_at(e).isoformat() not in repeat.skipped)
            yield Night(start, repeat.name, latest.place, "")


def _field_of(entry: Entry) -> int:
    event = entry.tournament
    return (event.teams if entry.squad else event.entries).exclude(final_rank=None).count()


def _places(series: Series) -> dict[int, Place]:
    return kept(
        (_places, series.pk),
        ("tournaments", "names"),
        lambda: {each.competitor: each for each in SeriesTable(series).places},
    )


def _rivals(own: Position, everyone: Mapping[int, Position], legs: int) -> list[Rival]:
    """The nearest in rating of those who are playing, with one above if there is any."""
    others = (e for e in everyone.values() if e.group is not Group.INACTIVE and e is not own)
    near = sorted(others, key=lambda each: abs(each.rating - own.rating))[:NEIGHBOURS]
    online = Member.objects.able_to_play_online().filter(is_program=False)
    members = online.in_bulk([each.member_id for each in near])
    near = [each for each in near if each.member_id in members]
    above = [each for each in near if each.rating > own.rating][:1]
    chosen = [*above, *(each for each in near if each not in above)][:RIVALS]
    elo, strength = RatingSettings.current().elo, Strength(own.rating, own.results)
    return [
        Rival(
            members[each.member_id],
            each,
            stake(elo, strength, Strength(each.rating, each.results), legs),
        )
        for each in sorted(chosen, key=lambda each: -each.rating)
    ]

"""The regions that draw on several apps at once."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils.functional import SimpleLazyObject

from games.live.regions import Context, personal, shared
from games.live.rendering import Rendering
from games.notices.models import NewsItem
from games.play.engagements import engagements_of
from games.play.queries import challenges_awaiting_each, matches_in_play, results_awaiting_each
from games.players.models import Club, Member
from sheepclub.calendars import EVENING_LENGTH
from tournaments.models import Entry, RoundTime, Tournament
from tournaments.queries.lists import CURRENT, coming_round_times, current_tournaments

ROWS_AT_HOME = 5
TIMES_LOOKED_AT = 60
NEWS_IS_FRESH = timedelta(days=30)


@personal("parts/summons.html", is_own_business=True)
def summons(rendering: Rendering, viewer: Member, here: str, is_quiet: bool = False) -> Context:
    """What needs the member now, which every page shows."""
    return _own_business(rendering, viewer) | {"here": here, "quiet": is_quiet}


@personal("home/own.html")
def home(rendering: Rendering, viewer: Member) -> Context:
    entries = rendering.for_all(_current_entries, viewer) if viewer.is_authenticated else []
    return _own_business(rendering, viewer) | {"own_entries": entries}


@shared("home/club.html", "news", "tournaments", "matches")
def club(rendering: Rendering) -> Context:
    now = rendering.now
    events: list[tuple[datetime, object]] = [
        (each.happens_at or now, each)
        for each in NewsItem.objects.public().filter(happens_at__gte=now - EVENING_LENGTH)
    ]
    # One line for each event, and for all those of a repeat.
    times: dict[object, RoundTime] = {}
    for each in coming_round_times().filter(starts_at__gte=now)[:TIMES_LOOKED_AT]:
        times.setdefault(_line_of(each.tournament), each)
    events += [(each.starts_at, each) for each in times.values()]
    current = {_line_of(each): each for each in current_tournaments()}
    return {
        "news": NewsItem.objects.public().filter(
            happens_at=None, posted_at__gte=now - NEWS_IS_FRESH
        )[:3],
        "events": sorted(events, key=lambda pair: pair[0])[:ROWS_AT_HOME],
        "tournaments": current.values(),
        "in_play": matches_in_play()[:ROWS_AT_HOME],
    }


def _line_of(tournament: Tournament) -> object:
    return tournament.repeat_id or tournament


def _own_business(rendering: Rendering, viewer: Member) -> Context:
    context = {"user": viewer, "club": SimpleLazyObject(lambda: rendering.once(Club.objects.first))}
    if not viewer.is_authenticated:
        return context
    return context | {
        "engagements": rendering.for_all(engagements_of, viewer, rendering.now),
        "challenges_awaiting": rendering.for_all(challenges_awaiting_each, viewer, rendering.now),
        "results_awaiting": rendering.for_all(results_awaiting_each, viewer),
    }


def _current_entries(members: Sequence[Member]) -> dict[int, list[Entry]]:
    found: dict[int, list[Entry]] = {member.pk: [] for member in members}
    entries = Entry.objects.filter(member__in=members, tournament__status__in=CURRENT)
    for entry in entries.select_related("tournament").order_by("tournament"):
        own = found[entry.member_id]
        if _line_of(entry.tournament) not in [_line_of(each.tournament) for each in own]:
            own.append(entry)
    return found

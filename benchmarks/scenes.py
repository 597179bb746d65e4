"""Sets a club up for a benchmark, or reads it back, in a process that has the club's variables."""
# ruff: noqa: E402

import json
import os
import sys
from datetime import timedelta
from importlib import import_module
from typing import Any

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "sheepclub.settings"
django.setup()

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone

from games.live.hub import hub
from games.play.actions.openings import open_match
from games.play.models import Game, Match, Move, Participant
from games.players.actions.stand_ins import bot_members
from games.players.models import Club, Member
from games.ratings.actions.folding import catch_up, mark_stale
from games.ratings.models import Ladder, Rating, Result
from tournaments.actions import events
from tournaments.models import Entry, Tournament

LONG_CLOCK = {"base_time": timedelta(hours=1), "grace": timedelta(hours=1)}


@transaction.atomic
def members(count: int) -> list[dict[str, Any]]:
    """Each is signed in already."""
    Club.objects.get_or_create(pk=1, name="Benchmark")
    first, found = Member.objects.count(), []
    for number in range(first, first + count):
        member = Member.objects.create(
            name=f"Player {number}", login=f"player {number}", is_organiser=not number
        )
        session = import_module(settings.SESSION_ENGINE).SessionStore()
        session["_auth_user_id"], session["_auth_user_hash"] = (
            str(member.pk),
            member.get_session_auth_hash(),
        )
        session["_auth_user_backend"] = settings.AUTHENTICATION_BACKENDS[0]
        session.create()
        found.append(
            {"id": member.pk, "cookie": f"{settings.SESSION_COOKIE_NAME}={session.session_key}"}
        )
    return found


@transaction.atomic
def matches(game: str, count: int) -> list[dict[str, Any]]:
    found = []
    for _ in range(count):
        pair = members(2)
        seated = list(Member.objects.filter(pk__in=[each["id"] for each in pair]).order_by("pk"))
        terms = Match(game=game, leg_interval=timedelta(hours=1), **LONG_CLOCK)
        found.append(
            {
                "id": open_match(terms, seated, timezone.now()).pk,
                "cookies": [each["cookie"] for each in pair],
            }
        )
    return found


@transaction.atomic
def absent_members(count: int) -> None:
    """They have logins, and no page open."""
    now = timezone.now()
    Member.objects.bulk_create(
        Member.without_login(f"Absent {n}", now, login=f"absent {n}") for n in range(count)
    )


def bot_tables(count: int) -> None:
    for _ in range(count):
        seated = bot_members(["lookahead"] * 4, timezone.now())
        open_match(Match(game="wooly-bully", **LONG_CLOCK), seated, timezone.now())


def swiss(
    players: list[int],
    rounds: int,
    seconds: int = 3600,
    starts_in: float | None = None,
    venue: str = "online",
) -> str:
    """With `starts_in`, it runs by itself."""
    now, clock = timezone.now(), timedelta(seconds=seconds)
    event = Tournament(
        name="Open", game="shepherds-and-wolf", rounds_planned=rounds, base_time=clock, grace=clock
    )
    event.leg_interval = event.round_break = event.increment = timedelta(seconds=1)
    event.venue, event.starts_rounds_itself = venue, starts_in is not None
    with transaction.atomic():
        event.next_round_at = None if starts_in is None else now + timedelta(seconds=starts_in)
        events.create(event, Member.objects.get(is_organiser=True), now)
        Entry.objects.bulk_create(Entry(tournament=event, member_id=pk) for pk in players)
    return event.slug


@transaction.atomic
def drop_in(players: list[int]) -> str:
    """In the hall, with everyone checked in."""
    event = Tournament(name="Night", game="shepherds-and-wolf", venue="board", format="drop-in")
    event.round_length = timedelta(0)
    events.create(event, Member.objects.get(is_organiser=True), timezone.now())
    Entry.objects.bulk_create(
        Entry(tournament=event, member_id=pk, checked_in=True) for pk in players
    )
    return event.slug


def audit(acknowledged: list[list[Any]]) -> dict[str, int]:
    """Counts of what was played, and of everything that should not have happened."""
    stored = set(Move.objects.values_list("game__match_id", "game__leg", "number", "move"))
    games = Game.objects.annotate(rows=Count("moves"))
    finished = Match.objects.filter(status=Match.Status.FINISHED)
    with transaction.atomic():
        ratings = dict(Rating.objects.values_list("member_id", "value"))
        for ladder in Ladder.objects.all():
            mark_stale(ladder, ladder.results.earliest("played_at", "pk").place)
        while catch_up():
            pass
        refolded = dict(Rating.objects.values_list("member_id", "value"))
        transaction.set_rollback(True)
    tournaments = Tournament.objects.annotate(played=Count("rounds"))
    return {
        "matches": finished.count(),
        "rounds": sum(each.played for each in tournaments),
        "moves missing": sum(tuple(each) not in stored for each in acknowledged),
        "moves stored twice or unasked": len(stored - set(map(tuple, acknowledged)))
        + sum(each.rows != each.move_count for each in games),
        "matches without exactly two legs": Match.objects.annotate(n=Count("games"))
        .exclude(n=2)
        .count(),
        "tournaments without exactly their rounds": sum(
            each.played != each.rounds_planned or each.status != "finished" for each in tournaments
        ),
        "matches not rated exactly once": finished.filter(rated_result=None).count()
        + abs(Result.objects.count() - finished.count()),
        "ratings that differ from the log": sum(
            abs(ratings[pk] - refolded[pk]) > 1e-6 for pk in ratings
        ),
        "losses on time or as a no-show": Move.objects.filter(~Q(exit="")).count()
        + Participant.objects.filter(forfeited=True).count(),
    }


if __name__ == "__main__":
    # Nobody is listening yet, so there is nothing to announce.
    hub.is_serving = True
    scene, arguments = json.load(sys.stdin)
    print(json.dumps(globals()[scene](**arguments)))

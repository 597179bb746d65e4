"""Whether pages stay as quick in a large club as in one a tenth of its size."""

import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from multiprocessing import Pipe, get_context
from multiprocessing.connection import Connection
from random import Random
from statistics import median
from typing import NamedTuple

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from benchmarks.report import Row, report
from benchmarks.site import as_web_process, scratch_site

GAME = "shepherds-and-wolf"
MEMBERS, RESULTS, FIELD, SEASON_FIELD = 5000, 200_000, 1000, 600
SHARE = 10
VISITS = 25
PAGES = {
    "Home": "/",
    "Ladder": "/ladders/",
    "Profile": "/members/3/",
    "Game list": "/matches/",
    "Lobby": "/play/",
    "Rated results": "/results/rated/",
    "Register": "/desk/members/",
    "Register, filtered": "/desk/members/?q=member&group=juniors&category=1",
}
WHOLE_FIELD = {
    "Standings": "/tournaments/open/",
    "Crosstable": "/tournaments/open/crosstable/",
    "Keizer": "/tournaments/keizer/",
    "Series": "/series/series/",
}


class Visit(NamedTuple):
    milliseconds: float
    queries: int
    # For each later visitor, until the next change.
    again: float


def fill(members: int, results: int, field: int) -> None:
    """Every result has its match, as if it had been played here."""
    from benchmarks.seasons import fill_season, play_rounds
    from games.play.models import Match, Participant
    from games.players.models import Category, Club, Member
    from games.ratings.actions.folding import catch_up
    from games.ratings.actions.results import add_results, lock_ladder
    from games.ratings.outcomes import NewResult, Part
    from tournaments.actions import events
    from tournaments.models import Entry, Tournament

    chance, now = Random(1), timezone.now()
    Club.objects.create(pk=1, name="Benchmark")
    people = Member.objects.bulk_create(
        Member.without_login(
            f"Member {n}",
            now,
            team=f"Team {n % 40}",
            birth_year=now.year - 5 - n % 50,
            email=f"{n}@example.org",
        )
        for n in range(members)
    )
    Category.objects.create(name="Under 14", age_under=14, age_on=now.date(), rating_under=1800)
    for start in range(0, results, 5000):
        new = []
        for index in range(start, min(results, start + 5000)):
            (one, other), won = chance.sample(people, 2), chance.randint(0, 2)
            played_at = now - timedelta(days=730) * (1 - index / results)
            new.append(NewResult(played_at, 2, {one.pk: Part(won), other.pk: Part(2 - won)}))
        with transaction.atomic():
            matches = Match.objects.bulk_create(
                Match(
                    game=GAME,
                    players=2,
                    legs=2,
                    status="finished",
                    online=False,
                    rated_result=each,
                    opened_at=each.played_at,
                    ended_at=each.played_at,
                )
                for each in add_results(lock_ladder(GAME, "standard"), new)
            )
            Participant.objects.bulk_create(
                Participant(
                    match=match,
                    member_id=pk,
                    position=at,
                    game_points=part.game_points,
                    rank=1 if part.game_points else 2,
                )
                for match, result in zip(matches, new, strict=True)
                for at, (pk, part) in enumerate(result.parts.items(), start=1)
            )
    while catch_up():
        pass
    people[0].is_organiser = True
    people[0].save()
    event = Tournament(name="Open", game=GAME, venue="board", rounds_planned=5, rated=False)
    events.create(event, people[0], now)
    Entry.objects.bulk_create(Entry(tournament=event, member=each) for each in people[:field])
    play_rounds(event, 5)
    fill_season(people[: field * SEASON_FIELD // FIELD])


def serve(share: int, pipe: Connection) -> None:
    """Visit each path that is sent, as a member: just after a change, and then once more."""
    with scratch_site():
        from django.core.management import call_command
        from django.test import Client
        from django.test.utils import CaptureQueriesContext

        from games.live.publish import refresh_pages
        from games.players.models import Member

        call_command("collectstatic", verbosity=0, interactive=False)
        fill(MEMBERS // share, RESULTS // share, FIELD // share)
        organiser, member = (Client(headers={"host": settings.ALLOWED_HOSTS[0]}) for _ in range(2))
        for pk, browser in enumerate((organiser, member), start=1):
            browser.force_login(Member.objects.get(pk=pk))

        def milliseconds_for(path: str) -> float:
            client, started = organiser if "/desk/" in path else member, time.process_time()
            assert client.get(path).status_code == 200
            return 1000 * (time.process_time() - started)

        with as_web_process():
            for path in iter(pipe.recv, None):
                # Every shared region follows this topic.
                refresh_pages("members")
                with CaptureQueriesContext(connection) as queries:
                    first = milliseconds_for(path)
                count = len(queries)
                pipe.send((first, count, milliseconds_for(path)))


@contextmanager
def club(share: int) -> Iterator[Callable[[str], Visit]]:
    """In a process of its own, since Django is set up once."""
    near, far = Pipe()
    process = get_context("spawn").Process(target=serve, args=(share, far), daemon=True)
    process.start()
    far.close()

    def visit(path: str) -> Visit:
        near.send(path)
        return Visit(*near.recv())

    yield visit
    near.send(None)
    process.join()


def compare(name: str, large: Sequence[Visit], small: Sequence[Visit]) -> Row:
    taken, before = (median(visit.milliseconds for visit in each) for each in (large, small))
    queries, fewer = large[-1].queries, small[-1].queries
    most = SHARE if name in WHOLE_FIELD else 2
    again, again_before = (median(visit.again for visit in each) for each in (large, small))
    return Row(
        name,
        f"{taken:.0f} ms, {taken / before:.1f}×, {queries} queries; then {again:.0f} ms",
        f"{before:.0f} ms, {fewer} queries; then {again_before:.0f} ms",
        f"≤ {most}×, as many",
        taken <= most * before and queries == fewer,
    )


def main(arguments: list[str]) -> bool:
    ArgumentParser("scripts/bench pages", description=__doc__).parse_args(arguments)
    rows = []
    with club(1) as visit_large, club(SHARE) as visit_small:
        for name, path in (PAGES | WHOLE_FIELD).items():
            # By turns, so that a busy spell on the machine hits both clubs alike.
            visits = [(visit_large(path), visit_small(path)) for _ in range(VISITS)]
            rows.append(compare(name, *zip(*visits, strict=True)))
    return report(rows)

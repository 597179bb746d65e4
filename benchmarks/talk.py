"""What a message, an announcement to 5,000 and the times for a league round of 200 cost."""

import time
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import count
from random import Random
from statistics import median
from typing import Any

from django.core.cache import cache
from django.db import transaction
from django.utils import timezone

from benchmarks.moves import slowest_move_during, timed_moves
from benchmarks.report import Row, report
from benchmarks.site import scratch_site

GAME, CLUB, FIELD, RUNS = "shepherds-and-wolf", 5000, 200, 7
ZONES = ("Europe/London", "Europe/Paris", "America/New_York", "Asia/Kolkata", "")
MESSAGES_A_SECOND, SECONDS_OF_TALK = 50, 10


def found_club() -> list[Any]:
    """Each member has painted a week. The first is the organiser."""
    from games.play.models import Availability
    from games.players.models import Club, Member

    Club.objects.create(pk=1, name="Benchmark")
    chance, now = Random(1), timezone.now()
    members = Member.objects.bulk_create(
        Member.without_login(
            f"M{n}", now, login=f"m{n}", is_organiser=not n, time_zone=chance.choice(ZONES)
        )
        for n in range(CLUB)
    )
    Availability.objects.bulk_create(
        Availability(
            member=each,
            hours=[24 * day + hour for day in chance.sample(range(7), 4) for hour in hours],
        )
        for each in members
        for hours in [range(chance.randrange(9, 20), 23)]
    )
    return members


def timed_messages(players: list[Any]) -> Iterator[float]:
    """Milliseconds for each: check its sender, store it alone, and encode it for its readers."""
    from games.chat.actions.writing import say
    from games.play.actions.openings import open_match
    from games.play.models import Match

    match = open_match(Match(game=GAME), players, timezone.now())
    for number in count():
        if number % 20 == 0:
            # Or the limit on their rate would end the benchmark.
            cache.clear()
        started = time.perf_counter()
        say(match.pk, players[number % 2].pk, str(number), timezone.now(), "Is Tuesday any good?")
        yield 1000 * (time.perf_counter() - started)


def messages(members: list[Any]) -> Iterator[Row]:
    said, chance = timed_messages(members[1:3]), Random(1)
    pairs = [(move, next(said)) for _game in range(40) for move in timed_moves(GAME, 2, chance)]
    move, message = (median(each) for each in zip(*pairs, strict=True))
    figure = f"{message:.2f} ms, {message / move:.1f}×"
    yield Row("A message", figure, f"a move {move:.2f} ms", "≤ 2×", message <= 2 * move)

    def talk() -> None:
        for _each in range(MESSAGES_A_SECOND * SECONDS_OF_TALK):
            time.sleep(max(0, 1 / MESSAGES_A_SECOND - next(said) / 1000))

    yield slowest_move_during(f"{MESSAGES_A_SECOND} messages come a second", talk)


def announcement(organiser: Any) -> Iterator[Row]:
    from games.notices.actions import broadcasts, news
    from games.notices.models import Broadcast, NewsItem, Notice
    from sheepclub.scheduler import LOOK_SECONDS

    def post(audience: str) -> float:
        started = time.perf_counter()
        news.post(NewsItem(title="Fête", audience=audience), organiser, timezone.now())
        return 1000 * (time.perf_counter() - started)

    def deliver() -> None:
        while Broadcast.objects.exists():
            started = time.monotonic()
            broadcasts.sweep()
            time.sleep(max(0, started + 2 * LOOK_SECONDS - time.monotonic()))

    nobody, everyone = median(post("team:none") for _each in range(RUNS)), post("")
    yield Row(f"Posting to {CLUB:,}", f"{everyone:.1f} ms", f"to nobody {nobody:.1f} ms")
    yield slowest_move_during("it is delivered", deliver)
    told = list(Notice.objects.filter(kind="news").values_list("member", flat=True))
    yield Row("  notices", str(len(told)), "", "one each", len(told) == len(set(told)) == CLUB)


def league_round(members: list[Any]) -> Row:
    """Its baseline is the same round with one fallback for every table, and no suggestions."""
    from unittest.mock import patch

    from games.play.actions.bookings import book
    from games.play.models import Booking
    from games.play.suggestions import diaries_of
    from games.rules.availability import Span
    from tournaments.actions import events, rounds
    from tournaments.models import Entry, Tournament

    def publish(suggests: bool) -> float:
        with transaction.atomic():
            now, field = timezone.now(), members[10 : 10 + FIELD]
            event = events.create(Tournament(name="L", game=GAME, window_days=7), members[0], now)
            Entry.objects.bulk_create(Entry(tournament=event, member=each) for each in field)
            booking = book if suggests else lambda *given: book(*given[:3])
            planned = rounds.plan_next(Tournament.objects.get(pk=event.pk))
            with (
                patch("tournaments.actions.seating.book", booking),
                patch("tournaments.actions.rounds.plan_next", return_value=planned),
            ):
                started = time.perf_counter()
                rounds.start_round(event.pk, 1, members[0], now)
            if suggests:
                # The site does this as each match's page is opened, and not all at once.
                made = Booking.objects.prefetch_related("match__participants")
                diaries = diaries_of(field, [each.match_id for each in made])
                span = Span(now, made[0].latest or now)
                for each in made:
                    span.suggest([diaries[p.member_id] for p in each.match.participants.all()])
            taken = time.perf_counter() - started
            transaction.set_rollback(True)
        return 1000 * taken

    runs = [(publish(True), publish(False)) for _each in range(RUNS)]
    own, base = (median(each) for each in zip(*runs, strict=True))
    what, figure = (
        f"Publishing a round of {FIELD} with its times",
        f"{own:.0f} ms, {own / base:.1f}×",
    )
    return Row(what, figure, f"without {base:.0f} ms", "≤ 2×", own <= 2 * base)


def main(arguments: list[str]) -> bool:
    ArgumentParser("scripts/bench talk", description=__doc__).parse_args(arguments)
    with scratch_site():
        members = found_club()
        return report([league_round(members), *messages(members), *announcement(members[0])])

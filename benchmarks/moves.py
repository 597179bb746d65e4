"""What one move costs the server in each game: judge, store alone, and build every view."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median
from time import perf_counter, sleep

from django.utils import timezone

from benchmarks.report import Row, report
from benchmarks.site import as_web_process, scratch_site
from games.rules.contract import Action

LATE_TILES = 55
GAMES = 10
# As much as the clocks refund for lag.
LONGEST_WAIT_MS = 500


def timed_moves(game: str, seats: int, chance: Random) -> Iterator[float]:
    """Milliseconds for each move of one leg but its last; for Wooly Bully, only the late ones."""
    from games.play.actions.announce import changed_event
    from games.play.actions.endings import end_played_out_leg
    from games.play.actions.openings import open_match
    from games.play.messages import judged_messages
    from games.play.models import Match
    from games.play.store import sql
    from games.play.store.live_game import LiveGame
    from games.players.models import Member

    members = [Member.objects.create(name=f"Player {seat}") for seat in range(seats)]
    match = open_match(Match(game=game), members, timezone.now())
    leg = LiveGame.of(match.games.get())
    while seat := leg.turn:
        moves = match.rules.legal_moves(leg.state, seat)
        # Nobody stops, so that the table fills up.
        move = chance.choice([each for each in moves if each != {"do": "stop"}])
        counts = game != "wooly-bully" or len(leg.state.table.faces) >= LATE_TILES
        started = perf_counter()
        waiting = [leg.judge(Action(seat, move), timezone.now())]
        [(leg, _action, text, _at)] = sql.store(waiting.copy, timezone.now)
        changed_event(leg.version, judged_messages(leg, seat, text, timezone.now()))
        if counts and leg.turn:
            yield 1000 * (perf_counter() - started)
    end_played_out_leg(match.pk)


def slowest_move_during(what: str, job: Callable[[], object]) -> Row:
    """Play games in this thread, first alone and then while another thread does `job`."""

    def play_until(is_done: Callable[[], bool]) -> list[float]:
        times: list[float] = []
        while not is_done():
            for taken in timed_moves("shepherds-and-wolf", 2, Random(len(times))):
                times.append(taken)
                sleep(0.02)
        return times

    with as_web_process(), ThreadPoolExecutor() as pool:
        idle_until = perf_counter() + 3
        idle = play_until(lambda: perf_counter() > idle_until)
        started = perf_counter()
        running = pool.submit(job)
        busy = play_until(running.done)
    running.result()
    return Row(
        f"slowest move while {what} ({perf_counter() - started:.0f} s)",
        f"{max(busy):.0f} ms, of {len(busy)} with median {median(busy):.0f} ms",
        f"idle {max(idle):.0f} ms",
        f"< {LONGEST_WAIT_MS} ms",
        max(busy) < LONGEST_WAIT_MS,
    )


def main(arguments: list[str]) -> bool:
    ArgumentParser("scripts/bench moves", description=__doc__).parse_args(arguments)
    chance = Random(1)
    plain: list[float] = []
    late: dict[int, list[float]] = {2: [], 4: []}
    with scratch_site():
        # Interleaved, so that a busy spell on the machine hits both games alike.
        for _ in range(GAMES):
            for seats, times in late.items():
                plain += timed_moves("shepherds-and-wolf", 2, chance)
                times += timed_moves("wooly-bully", seats, chance)
    rows = []
    for seats, times in late.items():
        ratio = median(times) / median(plain)
        what = f"Wooly Bully, {seats} seats, {LATE_TILES}+ tiles laid ({len(times)} moves)"
        figure = f"{median(times):.2f} ms, {ratio:.2f}×"
        baseline = f"Shepherds and Wolf {median(plain):.2f} ms"
        rows.append(Row(what, figure, baseline, "≤ 3×", ratio <= 3))
    return report(rows)

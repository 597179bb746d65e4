"""Swiss pairing, seating at tables and drop-in nights, and pairing's effect on live play."""

import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from time import perf_counter

from django.utils import timezone

from benchmarks import nights, teams
from benchmarks.events import as_trf, play_tables, swiss_after
from benchmarks.moves import slowest_move_during
from benchmarks.report import Row, report
from benchmarks.site import scratch_site
from tournaments.files.trf_reader import read_trf
from tournaments.pairing.plans import Apart
from tournaments.pairing.swiss import pair_round
from tournaments.pairing.tables import seat_in_rank_order, seat_tables
from tournaments.standings.cards import Card

CAP_SECONDS = 60


def run_engine(engine: str, file: Path) -> tuple[float, float]:
    command = [sys.executable, "-m", "benchmarks.pair_trf", engine, str(file)]
    try:
        done = subprocess.run(command, stdout=subprocess.PIPE, timeout=CAP_SECONDS, check=True)
    except subprocess.TimeoutExpired:
        return CAP_SECONDS, 0
    seconds, megabytes = map(float, done.stdout.split()[-2:])
    return seconds, megabytes


def against_gacrux() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        file = Path(folder) / "event.trf"
        for players in (256, 1000):
            for number in (2, 9):
                file.write_bytes(as_trf(swiss_after(players, number - 1, Random(players)), 11))
                (ours, memory), (theirs, _) = (
                    run_engine("sheepclub", file),
                    run_engine("gacrux", file),
                )
                baseline = f"gacrux {theirs:.1f} s" + (" (capped)" if theirs == CAP_SECONDS else "")
                figure = f"{ours:.3f} s, {theirs / ours:.0f}× faster, {memory:.0f} MB"
                is_met = theirs >= 10 * ours and memory < 500
                yield Row(
                    f"{players} players, round {number}",
                    figure,
                    baseline,
                    "≥ 10×, < 500 MB",
                    is_met,
                )


def against_full_graph() -> Iterator[Row]:
    totals, worse, count = [0.0, 0.0], 0, 0
    for players in (50, 63, 80, 101, 128, 200):
        chance, cards = Random(players), swiss_after(players, 0, Random(0))
        for _ in range(9):
            sparse, full = pair_round(cards), pair_round(cards, reach=players + 1)
            gaps = [
                sum(
                    (cards[one - 1].points - cards[other - 1].points) ** 2
                    for one, other in each.boards
                )
                for each in (sparse, full)
            ]
            totals = [total + gap for total, gap in zip(totals, gaps, strict=True)]
            worse, count = worse + (gaps[0] > gaps[1]), count + 1
            cards = play_tables(cards, list(sparse.boards), 1, chance)
    figure = f"{totals[0]:g}; larger in {worse} of {count} rounds"
    yield Row(
        "squared score gaps, 50 to 200 players",
        figure,
        f"full graph {totals[1]:g}",
        "never larger",
        not worse,
    )


def six_rounds(seat: Callable[[list[Card]], Sequence[Sequence[int]]]) -> tuple[int, float, float]:
    chance, cards = Random(400), [Card(number) for number in range(1, 401)]
    repeats, slowest = 0, 0.0
    spreads: list[float] = []
    for _ in range(6):
        started = perf_counter()
        tables = [tuple(table) for table in seat(cards)]
        slowest = max(slowest, perf_counter() - started)
        for table in tables:
            repeats += sum(other in cards[one - 1].met for one, other in combinations(table, 2))
            points = [cards[number - 1].points for number in table]
            spreads.append(max(points) - min(points))
        cards = play_tables(cards, tables, 3, chance)
    return repeats, fmean(spreads), slowest


def seating() -> Iterator[Row]:
    ours = six_rounds(lambda cards: seat_tables(cards, 4, Apart()))
    plain = six_rounds(lambda cards: seat_in_rank_order(cards, 4))
    yield Row(
        "400 at tables, 6 rounds: repeats",
        str(ours[0]),
        f"rank order {plain[0]}",
        "fewer",
        ours[0] < plain[0],
    )
    yield Row("  mean spread of points at a table", f"{ours[1]:.3f}", f"rank order {plain[1]:.3f}")
    yield Row("  slowest round", f"{ours[2]:.2f} s", f"rank order {plain[2]:.3f} s")


def beside_live_play() -> Iterator[Row]:
    """Play a game in this thread while another pairs round 9 of 1,000 and opens its 500 boards."""
    with scratch_site():
        from django.db.models import F

        from games.play.actions import deadlines
        from games.players.models import Member
        from tournaments.actions.imports import import_trf
        from tournaments.actions.rounds import start_round

        file = as_trf(swiss_after(1000, 8, Random(1)), 11)
        tournament = import_trf(read_trf(file), "large", None, timezone.now())
        Member.objects.update(login=F("name"))
        tournament.venue = "online"
        tournament.save()

        def start() -> None:
            start_round(tournament.pk, 9, None, timezone.now())
            deadlines.sweep()

        yield slowest_move_during("1,000 players are paired and started", start)


PARTS = {
    "gacrux": against_gacrux,
    "quality": against_full_graph,
    "tables": seating,
    "drop-in": nights.quality,
    "drop-in-cost": nights.cost,
    "teams": teams.against_a_swiss,
    "live": beside_live_play,
}


def rows_of(part: str) -> list[Row]:
    return list(PARTS[part]())


def main(arguments: list[str]) -> bool:
    parser = ArgumentParser("scripts/bench pairing", description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    only = parser.parse_args(arguments).only
    # Each in a new process, since Django is set up once.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        parts = [pool.submit(rows_of, name).result() for name in ([only] if only else PARTS)]
    return report([row for rows in parts for row in rows])

"""Importing the largest TRF and a club's results beside live play, and recomputing ratings."""

import csv
import tracemalloc
from argparse import ArgumentParser
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from random import Random
from time import perf_counter, process_time
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from benchmarks.moves import slowest_move_during
from benchmarks.report import Row, report
from benchmarks.site import scratch_site
from tournaments.files.trf import FIRST_ROUND, ROUND_WIDTH
from tournaments.files.trf_reader import MAX_BYTES, MAX_PLAYERS, read_trf

MEMBERS = 5000
LONGEST_HOLD_MS = 200


def results_file(results: int) -> bytes:
    chance, lines = Random(1), ["Date,Game,Player 1,Score 1,Player 2,Score 2"]
    for index in range(results):
        day, won = date(2015, 1, 1) + timedelta(days=index // 100), chance.randint(0, 2)
        one, other = chance.sample(range(MEMBERS), 2)
        lines.append(f"{day},Shepherds and Wolf,Member {one},{won},Member {other},{2 - won}")
    return "\n".join(lines).encode()


def largest_trf() -> bytes:
    """A finished event of the most players, with as many rounds as the size limit leaves."""
    rounds = (MAX_BYTES // MAX_PLAYERS - FIRST_ROUND - 1) // ROUND_WIDTH
    chance, numbers = Random(1), range(1, MAX_PLAYERS + 1)
    lines = {n: f"001 {n:>4}      Player {n}".ljust(FIRST_ROUND) for n in numbers}
    for _ in range(rounds):
        order = chance.sample(numbers, len(numbers))
        for white, black in zip(order[::2], order[1::2], strict=True):
            one, other = chance.choice([("1", "0"), ("=", "="), ("0", "1")])
            lines[white] += f"{black:>4} w {one}  "
            lines[black] += f"{white:>4} b {other}  "
    return "\n".join([f"XXR {rounds}", *lines.values()]).encode()


def lock_holds(job: Callable[[], object]) -> list[float]:
    """Milliseconds for each transaction of `job`, from its first statement until it is synced."""
    holds: list[float] = []
    began: list[float] = []

    def watch(execute: Callable[..., Any], *statement: Any) -> Any:
        if connection.in_atomic_block and not began:
            began.append(perf_counter())
            transaction.on_commit(lambda: holds.append(1000 * (perf_counter() - began.pop())))
        return execute(*statement)

    with connection.execute_wrapper(watch):
        job()
    return holds


def trf_rows() -> list[Row]:
    from tournaments.actions.imports import import_trf

    content = largest_trf()
    holds: list[float] = []

    def run_import() -> None:
        holds.extend(lock_holds(lambda: import_trf(read_trf(content), "", None, timezone.now())))

    live = slowest_move_during(f"a TRF of {len(content):,} bytes is imported", run_import)
    figure, target = f"{max(holds):.0f} ms, of {len(holds):,}", f"< {LONGEST_HOLD_MS} ms"
    is_met = max(holds) < LONGEST_HOLD_MS
    return [live, Row("  its longest hold of the write lock", figure, "", target, is_met)]


def checking_rows(results: int) -> list[Row]:
    """From bytes to a preview, beside the same file split by the standard library."""
    from games.transfers.actions.checking import check

    def cost(job: Callable[[], object]) -> tuple[float, float]:
        started = process_time()
        job()
        seconds = process_time() - started
        tracemalloc.start()
        job()
        megabytes = tracemalloc.get_traced_memory()[1] / 10**6
        tracemalloc.stop()
        return seconds, megabytes

    few, many, now = results_file(results // 4), results_file(results), timezone.now()
    small, large = (cost(partial(check, "results", each, None, now)) for each in (few, many))
    plain = cost(lambda: list(csv.reader(many.decode().splitlines())))
    return [
        Row(
            f"checking {results:,} results: {what}",
            f"{large[at]:.1f} {unit}, {large[at] / small[at]:.1f}× a quarter's",
            f"splitting the CSV {plain[at]:.1f} {unit}",
            "≤ 5×",
            large[at] <= 5 * small[at],
        )
        for at, (what, unit) in enumerate((("CPU", "s"), ("peak memory", "MB")))
    ]


def main(arguments: list[str]) -> bool:
    parser = ArgumentParser("scripts/bench imports", description=__doc__)
    parser.add_argument("--results", type=int, default=200_000)
    results = parser.parse_args(arguments).results
    with scratch_site():
        from games.ratings.actions.folding import catch_up
        from games.ratings.actions.results import amend_result
        from games.ratings.models import Result
        from games.transfers.actions import jobs
        from games.transfers.models import Import

        checking = checking_rows(results)
        now, content = timezone.now(), results_file(results)
        job = Import.objects.create(
            kind="results", filename="a.csv", content=content, touched_at=now
        )

        def run_import() -> None:
            jobs.read_next(now)
            jobs.confirm(job.pk, None, now)
            while jobs.apply_next(now) or catch_up():
                pass
            job.refresh_from_db()
            assert job.rows_added == results

        def undo_import() -> None:
            jobs.undo(job.pk, None)
            while jobs.apply_next(now) or catch_up():
                pass
            assert not Result.objects.filter(match=None).exists()

        def seconds_to_void(from_end: int) -> float:
            result = Result.objects.order_by("-played_at", "-pk")[from_end]
            started = perf_counter()
            amend_result(result, {})
            while catch_up():
                pass
            return perf_counter() - started

        live = slowest_move_during(f"{results:,} results are imported and rated", run_import)
        few, many = results // 100, results // 10
        short, long = seconds_to_void(few), seconds_to_void(many)
        undone = slowest_move_during("that import is undone", undo_import)
        trf = trf_rows()
    growth = Row(
        f"voiding a result with {many:,} after it",
        f"{long:.1f} s, {long / short:.1f}×",
        f"with {few:,} after it {short:.2f} s",
        "≤ 15× for 10× as many",
        long <= 15 * short,
    )
    return report([*checking, live, growth, undone, *trf])

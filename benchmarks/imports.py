"""Importing a large club's results beside live play, and how recomputing ratings grows."""

from argparse import ArgumentParser
from datetime import date, timedelta
from random import Random
from time import perf_counter

from django.utils import timezone

from benchmarks.moves import slowest_move_during
from benchmarks.report import Row, report
from benchmarks.site import scratch_site

MEMBERS = 5000


def results_file(results: int) -> bytes:
    chance, lines = Random(1), ["Date,Game,Player 1,Score 1,Player 2,Score 2"]
    for index in range(results):
        day, won = date(2015, 1, 1) + timedelta(days=index // 100), chance.randint(0, 2)
        one, other = chance.sample(range(MEMBERS), 2)
        lines.append(f"{day},Shepherds and Wolf,Member {one},{won},Member {other},{2 - won}")
    return "\n".join(lines).encode()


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
    growth = Row(
        f"voiding a result with {many:,} after it",
        f"{long:.1f} s, {long / short:.1f}×",
        f"with {few:,} after it {short:.2f} s",
        "≤ 15× for 10× as many",
        long <= 15 * short,
    )
    return report([live, growth])

"""Pairs a TRF's next round with one engine, and prints the seconds and the peak megabytes."""

import resource
import runpy
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from time import perf_counter

from tournaments.files.trf_reader import read_trf
from tournaments.pairing.planner import plan_round
from tournaments.pairing.situation import Situation, System


def with_sheepclub(file: Path) -> None:
    cards = {player.card.number: player.card for player in read_trf(file.read_bytes()).players}
    plan = plan_round(Situation(System.SWISS, cards, tuple(cards)))
    assert len(plan.tables) == len(cards) // 2
    assert not plan.breaches


def with_gacrux(file: Path) -> None:
    answer = file.with_suffix(".pairs")
    sys.argv = ["gacrux", "-i", str(file), "-o", str(answer), "-p", "-m", "dutch", "-d", "T"]
    with suppress(SystemExit):
        runpy.run_module("gacrux.pairingchecker", run_name="__main__")
    tables = len(read_trf(file.read_bytes()).players) // 2
    assert len(answer.read_text().splitlines()) >= tables, answer.read_text()


if __name__ == "__main__":
    engine, path = sys.argv[1:]
    # Neither engine's imports are timed.
    if engine == "gacrux":
        import_module("gacrux.pairingdutch")
    started = perf_counter()
    (with_gacrux if engine == "gacrux" else with_sheepclub)(Path(path))
    print(perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)

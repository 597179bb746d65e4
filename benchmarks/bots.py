"""The solver's speed, and the strength of the computer players. Every game is seeded."""

import time
import tracemalloc
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import combinations, pairwise
from math import sqrt
from random import Random
from statistics import fmean, median, stdev

from benchmarks.report import Row, report
from games.bots.arena import Chooser, play_game
from games.bots.catalogue import BOTS, bots_for
from games.bots.contract import Sight
from games.rules.catalogue import rules_for
from games.rules.contract import STANDARD, Json, Setup
from games.rules.shepherds_and_wolf import ShepherdsAndWolf, solver
from games.rules.shepherds_and_wolf.board import (
    DARK_SQUARES,
    DIAGONALS,
    FORWARD,
    SHEPHERDS,
    WOLF,
    Position,
    paths,
)
from games.rules.shepherds_and_wolf.drawn_starts import Level, draw_start
from games.rules.shepherds_and_wolf.game import STRIDES
from games.rules.shepherds_and_wolf.notation import write_position
from games.study.puzzles import draw_puzzle

CHASE, TILES = ShepherdsAndWolf(), rules_for("wooly-bully")
DRAWS = 5000
MATCHES = {STANDARD: 400, "one-step": 100}


def recursive_solver(stride: int) -> Callable[[tuple[int, ...], int, int], int]:
    """The baseline, which scores a position as the solver does."""

    @cache
    def score(shepherds: tuple[int, ...], wolf: int, side: int) -> int:
        if wolf < 8:
            return -solver.WON
        if side == WOLF:
            runs = (
                run
                for run in paths(wolf, DIAGONALS, stride)
                if run[0] not in shepherds and run[-1] not in shepherds
            )
            best = min(
                (score(shepherds, run[-1], SHEPHERDS) for run in runs), default=solver.WON + 1
            )
        else:
            steps = [
                score(tuple(sorted((*shepherds[:at], to, *shepherds[at + 1 :]))), wolf, WOLF)
                for at, square in enumerate(shepherds)
                for (to,) in paths(square, FORWARD, 1)
                if to != wolf and to not in shepherds
            ]
            best = max(steps, default=-solver.WON - 1)
        return best - (1 if best > 0 else -1)

    return score


def solving(variant: str) -> list[Row]:
    stride = STRIDES[variant]

    def afresh() -> float:
        solver.solve.cache_clear()
        solver.all_formations.cache_clear()
        start = time.process_time()
        solver.solve(stride)
        return time.process_time() - start

    fast = median(afresh() for _ in range(5))
    tracemalloc.start()
    afresh()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    score, start = recursive_solver(stride), time.process_time()
    cases = [
        (shepherds, wolf, side)
        for shepherds in combinations(DARK_SQUARES, 4)
        for wolf in DARK_SQUARES[4:]
        if wolf not in shepherds
        for side in (SHEPHERDS, WOLF)
    ]
    scores = [score(*case) for case in cases]
    slow = time.process_time() - start
    wrong = sum(
        solver.value_of(Position(frozenset(shepherds), wolf, side, stride)).worth_to(SHEPHERDS)
        != expected
        for (shepherds, wolf, side), expected in zip(cases, scores, strict=True)
    )
    return [
        Row(
            f"Solving {variant}",
            f"{fast:.3f} s, {slow / fast:.0f}×",
            f"{slow:.1f} s",
            "≥ 50×",
            slow >= 50 * fast,
        ),
        Row("  peak allocation", f"{peak:.0f} MB", "", "< 200 MB", peak < 200),
        Row("  positions where they differ", f"{wrong} of {len(cases):,}", "", "0", wrong == 0),
    ]


def drawing() -> list[Row]:
    """For a new process, so that the first draw is the first after warming up."""
    tracemalloc.start()
    CHASE.warm_up()
    kept = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    rows = [Row("Kept in memory by warming up", f"{kept:.0f} MB", "", "< 20 MB", kept < 20)]
    for what, draw in (("drawn starts", draw_start), ("puzzles", draw_puzzle)):
        for variant, stride in STRIDES.items():
            slowest = 0.0
            for chance in map(Random, range(DRAWS)):
                start = time.process_time()
                draw(stride, chance)
                slowest = max(slowest, 1000 * (time.process_time() - start))
            name = f"{variant}: slowest of {DRAWS:,} {what}"
            rows.append(Row(name, f"{slowest:.1f} ms", "", "< 50 ms", slowest < 50))
    return rows


def chase(variant: str, players: Sequence[Chooser], chance: Random, start: str = "") -> int:
    """The winning side."""
    setup = Setup(variant, 2, deal={"start": start} if start else {})
    *_before, (_action, end) = play_game(CHASE, setup, players, chance)
    return end.position.winner()


def converts(variant: str, seed: int) -> bool:
    """The perfect bot takes the winning side of a random position, against each level in turn."""
    chance = Random(seed)
    *shepherds, wolf = chance.sample(DARK_SQUARES[4:], 5)
    position = Position(
        frozenset(shepherds), wolf, chance.choice((SHEPHERDS, WOLF)), STRIDES[variant]
    )
    if seed % 2 or not position.moves:
        position = Position(stride=STRIDES[variant])
    side, levels = solver.value_of(position).winner, bots_for(CHASE.key)
    players = [levels[-1].choose, levels[seed // 2 % len(levels)].choose][
        :: 1 if side == SHEPHERDS else -1
    ]
    return chase(variant, players, chance, write_position(position)) == side


def two_legs(variant: str, upper: str, lower: str, seed: int) -> float:
    chance, players = Random(seed), [BOTS[upper].choose, BOTS[lower].choose]
    return (
        (chase(variant, players, chance) == SHEPHERDS)
        + (chase(variant, players[::-1], chance) == WOLF)
    ) / 2


def wins_from_a_drawn_start(
    variant: str, level: Level | None, upper: str, lower: str, seed: int
) -> bool:
    """Both legs, and so the match. With no level, from the usual start."""
    chance, players = Random(seed), [BOTS[upper].choose, BOTS[lower].choose]
    start = write_position(draw_start(STRIDES[variant], chance, level)) if level else ""
    holds = chase(variant, players, chance, start) == SHEPHERDS
    return holds and chase(variant, players[::-1], chance, start) == WOLF


def levels(pool: ProcessPoolExecutor, variant: str) -> Iterator[Row]:
    for lower, upper in pairwise(bots_for(CHASE.key)):
        usual, *drawn = (
            list(
                pool.map(
                    partial(wins_from_a_drawn_start, variant, level, upper.key, lower.key),
                    range(MATCHES[variant]),
                    chunksize=20,
                )
            )
            for level in (None, *reversed(Level))
        )
        for level, won in zip(reversed(Level), drawn, strict=True):
            is_aim = (variant, level, upper.key) == (STANDARD, Level.HARD, "perfect")
            yield Row(
                f"  {upper.name} beats {lower.name} from {level.name.lower()} starts",
                wilson(won),
                f"usual start {fmean(usual):.0%}",
                "> 50%" if is_aim else "",
                fmean(won) > 0.5 or not is_aim,
            )


def _stop_at_once(sight: Sight, chance: Random) -> Json | None:
    return {"do": "stop"} if sight.view["own"]["may_stop"] else None


def _stop_at_first_field(sight: Sight, chance: Random) -> Json | None:
    colour = sight.view["seats"][sight.seat - 1]["colour"]
    if any(
        kind == colour and not open_edges
        for kind, _size, open_edges, _wolves in sight.view["fields"]
    ):
        return _stop_at_once(sight, chance)
    return BOTS["greedy"].choose(sight, chance)


TRIVIAL: dict[str, Chooser] = {
    "stopping at once": _stop_at_once,
    "stopping at the first field": _stop_at_first_field,
    "laying at random": BOTS["random"].choose,
}


def tiles(one: str, rest: str, seats: int, seed: int) -> tuple[float, float]:
    """One player's share of the win, from each seat in turn, and the longest thought."""
    chance, times, seat = Random(seed * 10 + seats), [], seed % seats

    def timed(choose: Chooser, sight: Sight, chance: Random) -> Json | None:
        start = time.process_time()
        move = choose(sight, chance)
        times.append(time.process_time() - start)
        return move

    players = [partial(timed, BOTS[rest].choose)] * seats
    players[seat] = partial(timed, TRIVIAL.get(one) or BOTS[one].choose)
    *_before, (_action, end) = play_game(
        TILES, TILES.deal(STANDARD, seats, (), chance), players, chance
    )
    outcome = TILES.outcome(end)
    assert outcome
    won = [each.rank == 1 for each in outcome.seats]
    return won[seat] / sum(won), max(times)


def wilson(shares: Sequence[float]) -> str:
    """With its 95% interval."""
    share, spread = fmean(shares), 1.96**2 / len(shares)
    margin = sqrt(spread * share * (1 - share) + spread**2 / 4)
    low, high = ((share + spread / 2 + sign * margin) / (1 + spread) for sign in (-1, 1))
    return f"{share:.1%} ({max(0, low):.0%}–{high:.0%}) of {len(shares)}"


def main(arguments: list[str]) -> bool:
    ArgumentParser("scripts/bench bots", description=__doc__).parse_args(arguments)
    start = time.monotonic()
    with ProcessPoolExecutor() as pool:
        rows = pool.submit(drawing).result()
        rows += [row for found in pool.map(solving, STRIDES) for row in found]
        for variant in STRIDES:
            won = list(pool.map(partial(converts, variant), range(200), chunksize=20))
            rows.append(
                Row(
                    f"{variant}: perfect from a won position",
                    f"{sum(won)} of 200",
                    "",
                    "all",
                    all(won),
                )
            )
            for lower, upper in pairwise(bot.key for bot in bots_for(CHASE.key)):
                scores = list(
                    pool.map(partial(two_legs, variant, upper, lower), range(200), chunksize=20)
                )
                mean, margin = fmean(scores), 1.96 * stdev(scores) / sqrt(len(scores))
                figure = f"{mean:.1%} ± {margin:.1%} of 200"
                rows.append(
                    Row(f"  {upper} against {lower}", figure, "50%", "> 50%", mean - margin > 0.5)
                )
            rows += levels(pool, variant)
        slowest = 0.0
        contests = [("greedy", "random", 2, 200, 0.9), ("lookahead", "greedy", 2, 200, 0.65)]
        contests += [
            (name, "lookahead", seats, 60, 0.25) for name in TRIVIAL for seats in (2, 3, 4)
        ]
        for one, rest, seats, games, target in contests:
            shares, times = zip(
                *pool.map(partial(tiles, one, rest, seats), range(games), chunksize=5), strict=True
            )
            slowest, is_trivial = max(slowest, *times), one in TRIVIAL
            is_met = fmean(shares) <= target if is_trivial else fmean(shares) >= target
            bound = f"{'≤' if is_trivial else '≥'} {target:.0%}"
            rows.append(
                Row(
                    f"Wooly Bully for {seats}: {one} against {rest}",
                    wilson(shares),
                    f"{1 / seats:.0%}",
                    bound,
                    is_met,
                )
            )
    minutes = (time.monotonic() - start) / 60
    rows.append(Row("Longest thought", f"{slowest:.2f} s", "", "≤ 1 s", slowest <= 1))
    return report([*rows, Row("This run", f"{minutes:.1f} min", "", "< 20 min", minutes < 20)])

"""Measures Wooly Bully's tile set by simulation, or with --design searches for one."""

from argparse import ArgumentParser
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import sqrt
from random import Random
from statistics import fmean, median

from benchmarks.plain_player import play_game
from benchmarks.report import Row, report
from games.rules.contract import STANDARD, Setup
from games.rules.wooly_bully.scoring import outcome, tally
from games.rules.wooly_bully.tiles import COLOURS, HUNTER, WOLF, recolour, tile_set

SEAT_COUNTS = (2, 3, 4)
# Letters stand for different colours, and X for village or forest.
SHAPES = {
    "flocks": ["aabb", "aaab", "aabc", "aaXX", "aaaX", "aaXb", "aaXX", "aXXX"],
    "mixed": ["aabb", "aabc", "abcd", "aaXX", "abXX", "aaXb", "abXc", "aXXX"],
    "scattered": ["aabc", "abcd", "abac", "abXX", "abXc", "aXbX", "aaXb", "aXXX"],
}
DRAWS_OF_EACH = 3


@dataclass(frozen=True)
class Played:
    colours: str
    fields: list[int]
    # Each seat's share of the win.
    wins: list[float]


def draw_set(shapes: str, seed: int) -> list[str]:
    """Fifteen tiles in all four colourings, so that no colour can be favoured."""
    chance = Random(f"{shapes} {seed}")
    # Lone Wolf starts from a face with one sheep of each colour.
    drawn = ["abcd", *(SHAPES[shapes] * 4)[:29]]
    faces, ground = [], 0
    for shape in drawn:
        ground += "X" in shape
        kinds = "".join(chance.sample(COLOURS, 4)) + "VF"[ground % 2]
        faces.append(shape.translate(str.maketrans("abcdX", kinds)))
    # A tile with the same face on both sides would offer no choice.
    chance.shuffle(faces)
    while any(back in front * 2 for front, back in zip(faces[::2], faces[1::2], strict=True)):
        chance.shuffle(faces)
    tiles = [f"{front}/{back}" for front, back in zip(faces[::2], faces[1::2], strict=True)]
    tiles += [f"{WOLF}/kkkk", f"{HUNTER}/kkkk"]
    return [recolour(tile, steps) for tile in tiles for steps in range(4)]


def play(tiles: Sequence[str], seats: int, seed: int) -> Played:
    chance = Random(seed * 10 + seats)
    colours = "".join(chance.sample(COLOURS, seats))
    deal = {"colours": colours, "bag": chance.sample(tiles, len(tiles))}
    end = play_game(Setup(STANDARD, seats, deal=deal), chance)[-1]
    won = [seat.rank == 1 for seat in outcome(end).seats]
    fields = [tally(end, seat).sheep for seat in end.seats]
    return Played(colours, fields, [each / sum(won) for each in won])


def simulate(tiles: Sequence[str], seats: int, seeds: range) -> list[Played]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(partial(play, tiles, seats), seeds, chunksize=10))


def share(games: Sequence[Played], least: int, most: int) -> float:
    return fmean(least <= field <= most for game in games for field in game.fields)


def design(games: int) -> None:
    # Other seeds than the measurement's, which would flatter the winner.
    seeds, fits = range(10**6, 10**6 + games), {}
    for shapes, seed in product(SHAPES, range(DRAWS_OF_EACH)):
        tiles = draw_set(shapes, seed)
        played = [game for seats in SEAT_COUNTS for game in simulate(tiles, seats, seeds)]
        usual, possible = share(played, 4, 12), share(played, 2, 20)
        large = share(played, 13, 20)
        # Large fields should be rare, but a set that cannot make them is dull.
        fits[shapes, seed] = usual + possible + 2 * min(large, 0.1)
        print(f"# {shapes} {seed}: 4–12 {usual:.0%}, 13–20 {large:.0%}, 2–20 {possible:.0%}")
    best = draw_set(*max(fits, key=lambda each: fits[each]))
    for start in range(0, len(best), 4):
        print("  ".join(best[start : start + 4]))


def measure(games: int) -> bool:
    rows = []
    wins = dict.fromkeys(COLOURS, 0.0)
    fair_share = dict.fromkeys(COLOURS, 0.0)
    for seats in SEAT_COUNTS:
        played = simulate(tile_set(), seats, range(games))
        usual, possible = share(played, 4, 12), share(played, 2, 20)
        fields = [field for game in played for field in game.fields]
        rates = [f"{fmean(game.wins[seat] for game in played):.1%}" for seat in range(seats)]
        margin = 1.96 * sqrt((1 / seats) * (1 - 1 / seats) / games)
        rows += [
            Row(f"{seats} players: median and largest field", f"{median(fields):g}, {max(fields)}"),
            Row("  fields of 4 to 12", f"{usual:.1%}", "published: most", "≥ 70%", usual >= 0.7),
            Row(
                "  fields of 2 to 20", f"{possible:.1%}", "published: all", "≥ 90%", possible >= 0.9
            ),
            Row("  wins by seat", " ".join(rates), f"{1 / seats:.1%} ± {margin:.1%}"),
        ]
        for game in played:
            for colour, won in zip(game.colours, game.wins, strict=True):
                wins[colour] += won
                fair_share[colour] += 1 / seats
    ratios = [wins[colour] / fair_share[colour] for colour in COLOURS]
    is_fair = all(
        abs(wins[each] - fair_share[each]) < 3 * sqrt(fair_share[each]) for each in COLOURS
    )
    figures = " ".join(
        f"{colour} {ratio:.2f}" for colour, ratio in zip(COLOURS, ratios, strict=True)
    )
    return report(
        [*rows, Row("wins by colour, over a fair share", figures, "1", "within 3σ", is_fair)]
    )


def main(arguments: list[str]) -> bool:
    parser = ArgumentParser("scripts/bench tiles", description=__doc__)
    parser.add_argument(
        "--design", action="store_true", help="print the best of several drawn sets"
    )
    parser.add_argument("--games", type=int, help="for each number of players")
    options = parser.parse_args(arguments)
    if options.design:
        design(options.games or 30)
        return True
    return measure(options.games or 500)

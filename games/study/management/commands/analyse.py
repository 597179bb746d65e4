from argparse import ArgumentParser
from typing import Any

from games.players.commands import ReportCommand
from games.rules.contract import STANDARD
from games.rules.shepherds_and_wolf.game import STRIDES
from games.rules.shepherds_and_wolf.notation import read_position, write_move
from games.rules.shepherds_and_wolf.solver import best_moves
from games.study.analysis import RULES, value_json


class Command(ReportCommand):
    help = "Solve a Shepherds and Wolf position. The winner hurries and the loser delays."
    needs_site = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("position", nargs="+", help="such as: a1,c1,e1,g1 c7 s")
        parser.add_argument("--variant", default=STANDARD, help="standard or one-step")

    def handle(self, *args: Any, **options: Any) -> None:
        stride = STRIDES[RULES.variant(options["variant"]).key]
        position = read_position(" ".join(options["position"]), stride)
        value, best = value_json(position), sorted(map(write_move, best_moves(position)))
        lines = [f"Winner: {value['winner']}", f"Plies: {value['plies']}"]
        self.report(options, value | {"best": best}, [*lines, f"Best: {' '.join(best) or 'none'}"])

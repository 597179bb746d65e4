from argparse import ArgumentParser
from typing import Any

from games.players.commands import ReportCommand
from games.ratings.models import RatingSettings
from games.ratings.queries import ladder_rows
from games.rules.contract import STANDARD


class Command(ReportCommand):
    help = "Print a game's Elo ladder, best first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("game", help="for example shepherds-and-wolf")
        parser.add_argument("--variant", default=STANDARD)

    def handle(self, *args: Any, **options: Any) -> None:
        elo = RatingSettings.current().elo
        rows: list[dict[str, Any]] = [
            {
                "name": row.member.name,
                "rating": row.value,
                "results": row.results,
                "provisional": elo.is_provisional(row.results),
            }
            for row in ladder_rows(options["game"], options["variant"])
        ]
        lines = [
            f"{place:>4}  {row['rating']:>4.0f}{'?' if row['provisional'] else ' '} {row['name']}"
            for place, row in enumerate(rows, start=1)
        ]
        self.report(options, rows, lines or ["Nobody has a rated result yet."])

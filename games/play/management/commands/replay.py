from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from games.players.commands import ReportCommand, read_file
from games.rules.records import MAX_RECORD_BYTES, parse_record, replay


class Command(ReportCommand):
    help = "Check a game record move by move, and print how it ended."
    needs_site = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        game = replay(parse_record(read_file(options["file"], MAX_RECORD_BYTES)))
        results = game.outcome.seats if game.outcome else ()
        seats = [
            {"rank": seat.rank} | ({} if seat.score is None else {"score": seat.score})
            for seat in results
        ]
        lines = [
            f"{game.rules.full_title(game.setup.variant)}: every move is legal.",
            f"{game.outcome.reason}." if game.outcome else "The game is not over.",
        ]
        for number, seat in enumerate(seats, start=1):
            figures = ", ".join(f"{name} {figure}" for name, figure in seat.items())
            lines.append(f"{game.rules.role(number)}: {figures}")
        self.report(options, {"over": game.outcome is not None, "seats": seats}, lines)

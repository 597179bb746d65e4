from argparse import ArgumentParser
from typing import Any

from games.players.commands import ReportCommand
from games.rules.errors import Refused, quoted
from tournaments.models import Series
from tournaments.queries.series import SeriesTable


class Command(ReportCommand):
    help = "Print a series' table."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("slug", help="the last part of the series' address")
        parser.add_argument("--csv", action="store_true", help="print it as CSV")

    def handle(self, *args: Any, **options: Any) -> None:
        slug = options["slug"]
        if not (series := slug.isascii() and Series.objects.filter(slug=slug).first()):
            raise Refused(f"There is no series {quoted(slug)}.")
        table = SeriesTable(series)
        if options["csv"] and not options["json"]:
            self.stdout.write(table.as_csv(), ending="")
            return
        rows = [table.describe(row) for row in table.rows]
        lines = [f"{row['rank'] or '-':>4}  {row['name']:<34}{row['points']:>8g}" for row in rows]
        self.report(options, rows, [f"Rank  {'Name':<34}{'Points':>8}", *lines])

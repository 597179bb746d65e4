from argparse import ArgumentParser
from typing import Any

from tournaments.management.common import TournamentCommand, tournament_called
from tournaments.queries.exports import as_csv, check_tiebreaks
from tournaments.queries.history import History
from tournaments.standings.tiebreaks import TIEBREAKS


class Command(TournamentCommand):
    help = "Print a tournament's standings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--tiebreaks", help=f"in order, from {','.join(TIEBREAKS)}")
        parser.add_argument("--csv", action="store_true", help="print them as CSV")

    def handle(self, *args: Any, **options: Any) -> None:
        tournament = tournament_called(options["slug"])
        names = tournament.tiebreak_order
        if options["tiebreaks"] is not None:
            names = list(dict.fromkeys(options["tiebreaks"].upper().replace(",", " ").split()))
        check_tiebreaks(tournament, names)
        if options["csv"] and not options["json"]:
            self.stdout.write(as_csv(tournament, names), ending="")
            return
        rows: list[dict[str, Any]] = [
            {
                "number": row.entry.number,
                "name": str(row.entry),
                "rank": row.standing.rank,
                "points": row.standing.points,
                "tiebreaks": {name: each.value for name, each in row.standing.tiebreaks.items()},
            }
            for row in History(tournament).standings(names)
        ]
        lines = [f"Rank  {'Name':<34}" + "".join(f"{name:>8}" for name in ("Points", *names))]
        for row in rows:
            figures = "".join(f"{each:>8g}" for each in (row["points"], *row["tiebreaks"].values()))
            lines.append(f"{row['rank']:>4}  {row['name']:<34}{figures}")
        self.report(options, rows, lines)

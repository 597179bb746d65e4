from argparse import ArgumentParser
from typing import Any

from games.rules.errors import Refused
from tournaments.management.common import TournamentCommand, tournament_called
from tournaments.models import Tournament
from tournaments.queries.exports import as_csv, check_tiebreaks, teams_as_csv
from tournaments.queries.history import History
from tournaments.queries.team_scores import team_places
from tournaments.standings.tiebreaks import TIEBREAKS


class Command(TournamentCommand):
    help = "Print a tournament's standings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--tiebreaks", help=f"in order, from {','.join(TIEBREAKS)}")
        parser.add_argument("--csv", action="store_true", help="print them as CSV")
        parser.add_argument("--teams", action="store_true", help="those of its teams")

    def handle(self, *args: Any, **options: Any) -> None:
        tournament = tournament_called(options["slug"])
        if options["teams"]:
            self._teams(tournament, options)
            return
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

    def _teams(self, tournament: Tournament, options: dict[str, Any]) -> None:
        if not (tournament.team_boards or tournament.entries.exclude(team="").exists()):
            raise Refused(
                f"{tournament.slug} is no team event, and none of its players has a team."
            )
        if options["tiebreaks"] is not None:
            raise Refused("Teams have their own order, so --teams takes no --tiebreaks.")
        if options["csv"] and not options["json"]:
            self.stdout.write(teams_as_csv(tournament), ending="")
            return
        places, shown = team_places(History(tournament)), ("name", "rank", "points", "board_points")
        lines = [f"Rank  {'Team':<40}{'Points':>8}{'Boards':>8}"]
        lines += [f"{e.rank:>4}  {e.name:<40}{e.points:>8g}{e.board_points:>8g}" for e in places]
        self.report(options, [{key: getattr(e, key) for key in shown} for e in places], lines)

from typing import Any

from tournaments.management.common import TournamentCommand, tournament_called
from tournaments.queries.history import History
from tournaments.queries.trf_export import as_trf, left_out_of_trf


class Command(TournamentCommand):
    help = "Write a two-player tournament to standard output as a FIDE TRF."

    def handle(self, *args: Any, **options: Any) -> None:
        tournament = tournament_called(options["slug"])
        text, warnings = as_trf(tournament), left_out_of_trf(History(tournament))
        for warning in () if options["json"] else warnings:
            self.stderr.write(warning)
        self.report(options, {"trf": text, "warnings": warnings}, text.splitlines())

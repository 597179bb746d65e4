from typing import Any

from tournaments.management.common import TournamentCommand, tournament_called
from tournaments.queries.exports import as_trf


class Command(TournamentCommand):
    help = "Write a two-player tournament to standard output as a FIDE TRF."

    def handle(self, *args: Any, **options: Any) -> None:
        text = as_trf(tournament_called(options["slug"]))
        self.report(options, {"trf": text}, text.splitlines())

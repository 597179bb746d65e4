from argparse import ArgumentParser

from games.players.commands import ReportCommand
from games.rules.errors import Refused, quoted
from tournaments.models import Tournament


class TournamentCommand(ReportCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("slug", help="the last part of the tournament's address")


def tournament_called(slug: str) -> Tournament:
    tournament = Tournament.objects.filter(slug=slug).first() if slug.isascii() else None
    if tournament is None:
        raise Refused(f"There is no tournament {quoted(slug)}.")
    return tournament

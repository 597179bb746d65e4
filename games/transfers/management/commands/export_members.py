from typing import Any

from games.players.commands import ClubCommand
from games.transfers.queries import members_csv


class Command(ClubCommand):
    help = "Write the club's members to standard output as CSV."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(members_csv(), ending="")

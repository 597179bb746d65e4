from argparse import ArgumentParser
from typing import Any

from games.players.actions.accounts import reset_path
from games.players.backends import logins_matching
from games.players.commands import ClubCommand
from games.players.web import site_address
from games.rules.errors import Refused, quoted


class Command(ClubCommand):
    help = "Print a link that sets a new password, for an organiser who is locked out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("who", help="the member's name or email")

    def handle(self, *args: Any, **options: Any) -> None:
        found = logins_matching(options["who"])
        if not found:
            raise Refused(f"No member signs in as {quoted(options['who'])}.")
        for member in found:
            self.stdout.write(f"{member}: {site_address()}{reset_path(member)}")

import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import connection
from django.utils import timezone

from games.live.models import Uptime
from games.live.uptime import DOWN_AFTER
from games.players.commands import ClubCommand
from games.rules.errors import Refused
from sheepclub.backups.restoring import restore


class Command(ClubCommand):
    help = "Load a backup, from this version or any earlier one, into an unused site."
    needs_site = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help="replace the club that is here")

    def handle(self, *args: Any, **options: Any) -> None:
        can_tell = (
            options["force"] and Uptime._meta.db_table in connection.introspection.table_names()
        )
        if can_tell and _is_running():
            raise Refused("The site is running. Stop it before replacing its club.")
        try:
            file = options["file"].open("rb")
        except OSError as error:
            raise Refused(f"Cannot read {options['file']}: {error.strerror}.") from error
        with file:
            saved = restore(file, options["force"])
        self.stdout.write(
            "Restored." + (f" The club that was here is in {saved}." if saved else "")
        )


def _is_running() -> bool:
    """It may have been stopped a moment ago, so this waits for one more heartbeat."""
    recent = Uptime.objects.filter(alive_at__gt=timezone.now() - DOWN_AFTER).first()
    if recent is None:
        return False
    time.sleep(DOWN_AFTER.total_seconds())
    return Uptime.objects.filter(alive_at__gt=recent.alive_at).exists()

import time
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.db import connection
from django.utils import timezone

from games.live.models import Uptime
from games.live.uptime import DOWN_AFTER
from games.players.commands import ClubCommand
from games.rules.errors import Refused
from sheepclub.backups import damage
from sheepclub.backups.restoring import restore
from sheepclub.serving.folder_lock import lock_data_folder

RUNNING = "The site is running. Stop it before replacing its club."


class Command(ClubCommand):
    help = "Load a backup, from this version or any earlier one, into an unused site."
    needs_site = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--force", action="store_true", help="replace the club that is here")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            file = options["file"].open("rb")
        except OSError as error:
            raise Refused(f"Cannot read {options['file']}: {error.strerror}.") from error
        force = options["force"]
        with file, lock_data_folder(RUNNING) if force else nullcontext():
            found = damage.find_damage()
            if found and not force:
                raise Refused(damage.advice(found))
            if force and not found and _is_running():
                raise Refused(RUNNING)
            saved = restore(file, force, is_damaged=bool(found))
        kept = "club that was here" if saved and saved.suffix == ".zip" else "damaged database"
        self.stdout.write("Restored." + (f" The {kept} is in {saved}." if saved else ""))


def _is_running() -> bool:
    """A site with Redis holds no lock. It may have just stopped, so this waits for a heartbeat."""
    if Uptime._meta.db_table not in connection.introspection.table_names():
        return False
    recent = Uptime.objects.filter(alive_at__gt=timezone.now() - DOWN_AFTER).first()
    if recent is None:
        return False
    time.sleep(DOWN_AFTER.total_seconds())
    return Uptime.objects.filter(alive_at__gt=recent.alive_at).exists()

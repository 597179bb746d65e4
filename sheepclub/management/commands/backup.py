from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

from django.db import connection

from games.players.commands import ClubCommand
from games.rules.errors import Refused
from sheepclub.backups.writing import save_backup


class Command(ClubCommand):
    help = "Write the whole club to one file. It is safe while games are running."
    # A database from an older version can be saved as it is.
    needs_site = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        path, database = options["file"], connection.settings_dict["NAME"]
        if "players_club" not in connection.introspection.table_names():
            raise Refused(f"The database {database} holds no club.")
        is_taken = path.is_file() and path.stat().st_size and not is_zipfile(path)
        if is_taken or path.resolve().name.startswith(f"{Path(database).name}-"):
            raise Refused(f"{path} is some other file. Choose another name.")
        self.stdout.write(f"Saved {save_backup(path):,} rows in {path}.")

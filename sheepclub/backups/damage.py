"""Tells whether the SQLite file is damaged, and puts such a file out of the way."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from games.rules.errors import Refused

# SQLITE_ERROR is how it reports a header that names an unknown format.
SIGNS_OF_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def find_damage(thorough: bool = True) -> str | None:
    """The first fault, in SQLite's words. Only a thorough look compares indexes with tables."""
    file = _file()
    if connection.vendor != "sqlite" or not file.is_file():
        return None
    if not file.stat().st_size and settings.ADDRESS_FILE.exists():
        # SQLite would take it for a new database, but a site has run here.
        return "the file is empty"
    try:
        # Read-only, since closing would otherwise write the log into the damaged file.
        with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as database:
            check = "integrity_check" if thorough else "quick_check"
            [verdict] = database.execute(f"PRAGMA {check}(1)").fetchone()
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        return " ".join(str(error).split()) if code in SIGNS_OF_DAMAGE else None
    except UnicodeDecodeError:
        return "its list of tables is unreadable"
    return None if verdict == "ok" else verdict.splitlines()[-1]


def advice(damage: str) -> str:
    return (
        f"The database {_file()} is damaged ({damage}). Run `sheepclub restore FILE --force` with "
        "your latest backup, which keeps the damaged file. Any copies that Sheepclub made itself "
        f"are in {settings.DATA_FOLDER / 'backups'}."
    )


def set_aside() -> Path:
    """With its log and under its own name, so that a recovery tool finds the last commits."""
    connection.close()
    file = _file()
    folder = settings.DATA_FOLDER / "backups" / f"{timezone.now():%Y-%m-%d-%H%M%S}-damaged"
    try:
        folder.mkdir(parents=True)
        # The database goes last: SQLite deletes a log that it finds without one.
        for suffix in ("-wal", "-shm", "-journal", ""):
            if (part := file.with_name(file.name + suffix)).exists():
                shutil.move(part, folder)
    except OSError as error:
        raise Refused(f"Cannot move the damaged database to {folder}: {error}.") from error
    return folder / file.name


def _file() -> Path:
    return Path(connection.settings_dict["NAME"])

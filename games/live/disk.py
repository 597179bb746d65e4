"""Recognises a full disk, on SQLite, on PostgreSQL and in plain files."""

import errno
import shutil
import sqlite3
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext_lazy as _

DISK_FULL_CODE = "disk-full"
DISK_FULL_MESSAGE = _(
    "The site’s disk is full, so nothing was saved. Try again once an organiser has freed space."
)
# With less than this, the next write of any size may fail.
FULL_BELOW_BYTES = 1024**2
POSTGRESQL_DISK_FULL = "53100"


def is_disk_full(error: BaseException) -> bool:
    """Whether that is the cause of `error`, however often it has been wrapped."""
    cause: BaseException | None = error
    while cause is not None:
        if _says_full(cause):
            return True
        cause = cause.__cause__ or cause.__context__
    return False


def free_bytes() -> int:
    """On the disk of SQLite's file, or else of the data folder. PostgreSQL's cannot be seen."""
    is_sqlite = connection.vendor == "sqlite"
    path = Path(connection.settings_dict["NAME"] if is_sqlite else settings.DATA_FOLDER).absolute()
    return shutil.disk_usage(next(each for each in (path, *path.parents) if each.is_dir())).free


def _says_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    if code := getattr(error, "sqlite_errorcode", 0):
        # With no room for the index of its log, SQLite says only that it had trouble with a file.
        is_vague = code & 0xFF in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
        return code == sqlite3.SQLITE_FULL or (is_vague and free_bytes() < FULL_BELOW_BYTES)
    return getattr(error, "sqlstate", None) == POSTGRESQL_DISK_FULL

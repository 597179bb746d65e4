import errno
import sqlite3
from contextlib import closing

import psycopg
import pytest
from django.db import OperationalError

from games.live import disk


def wrapped(error):
    """As Django raises it."""
    outer = OperationalError(*error.args)
    outer.__cause__ = error
    return outer


def test_a_full_disk_is_told_from_other_faults():
    with closing(sqlite3.connect(":memory:")) as database:
        with pytest.raises(sqlite3.Error) as missing:
            database.execute("SELECT * FROM nothing_here")
        database.execute("PRAGMA max_page_count=1")
        with pytest.raises(sqlite3.Error) as full:
            database.execute("CREATE TABLE big (x)")
    for error in (full.value, psycopg.errors.DiskFull(), OSError(errno.ENOSPC, "")):
        assert disk.is_disk_full(error)
        assert disk.is_disk_full(wrapped(error))
    for error in (missing.value, psycopg.errors.OutOfMemory(), OSError(errno.EACCES, "")):
        assert not disk.is_disk_full(wrapped(error))


@pytest.mark.parametrize("free", [0, 10**9])
def test_trouble_with_a_file_is_put_down_to_the_disk_only_if_it_is_full(
    free, monkeypatch, tmp_path
):
    monkeypatch.setattr(disk, "free_bytes", lambda: free)
    with pytest.raises(sqlite3.Error) as vague:
        sqlite3.connect(tmp_path / "missing" / "file")
    assert disk.is_disk_full(vague.value) == (free == 0)

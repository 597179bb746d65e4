import errno
import sqlite3
from contextlib import closing
from io import BytesIO

import psycopg
import pytest
from django.core.files.uploadhandler import MemoryFileUploadHandler
from django.db import OperationalError
from django.test import Client

from games.live import disk
from sheepclub.api import access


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


def full(*args, **options):
    raise wrapped(psycopg.errors.DiskFull())


def test_the_api_names_a_full_disk_and_the_site_is_then_not_ready(client, ann, monkeypatch):
    assert client.get("/ready/").json()["disk"]
    monkeypatch.setattr(access, "recognise", full)
    answer = client.get("/api/v1/members", headers={"Authorization": "Bearer any"})
    assert answer.status_code == 507
    assert answer.json() == {"code": "disk-full", "message": disk.DISK_FULL_MESSAGE}
    assert not client.get("/ready/").json()["disk"]


def test_an_upload_that_meets_a_full_disk_before_any_view_is_told_so(ann, monkeypatch):
    def no_room(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(MemoryFileUploadHandler, "receive_data_chunk", no_room)
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    client.get("/sign-in/")
    answer = client.post("/sign-in/", {"file": BytesIO(b"sheep")})
    assert answer.status_code == 507
    assert "nothing was saved" in answer.text

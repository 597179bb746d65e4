import gzip
import sqlite3
from contextlib import closing

import pytest

from tests.support.club import GAME
from tests.support.paths import ROOT
from tests.support.site import Site

BACKUP = ROOT / "tests/fixtures/0.1.0.zip"
SOUND = gzip.decompress((ROOT / "tests/fixtures/0.1.0.sqlite3.gz").read_bytes())
PAGE = 4096


def with_a_bad_page(file):
    with closing(sqlite3.connect(file)) as database:
        [number] = database.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = 'play_move'"
        ).fetchone()
    return SOUND[: (number - 1) * PAGE] + b"\xa5" * PAGE + SOUND[number * PAGE :]


DAMAGE = {
    "not a database": lambda file: b"Dear members," * 1000,
    "truncated": lambda file: SOUND[: len(SOUND) // 2],
    "a bad page": with_a_bad_page,
}


@pytest.fixture
def file(tmp_path):
    (tmp_path / "data").mkdir()
    file = tmp_path / "data/sheepclub.sqlite3"
    file.write_bytes(SOUND)
    return file


def says_what_to_do(done):
    [message] = done.stderr.splitlines()
    return done.returncode == 1 and "is damaged" in message and "restore FILE --force" in message


@pytest.mark.parametrize("kind", DAMAGE)
def test_start_says_what_to_do_and_doing_it_keeps_the_damaged_files(tmp_path, file, kind):
    site, damaged, log = Site(tmp_path), DAMAGE[kind](file), b"the last commits" * 100
    file.write_bytes(damaged)
    file.with_name(f"{file.name}-wal").write_bytes(log)
    assert says_what_to_do(site.run("start", "--port", site.port))
    done = site.run("restore", BACKUP, "--force")
    [kept] = (tmp_path / "data/backups").glob(f"*-damaged/{file.name}")
    assert done.stdout == f"Restored. The damaged database is in {kept}.\n"
    assert (kept.read_bytes(), kept.with_name(f"{file.name}-wal").read_bytes()) == (damaged, log)
    assert kept.with_name(f"{file.name}-shm").exists()
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("SELECT max(number) FROM play_move").fetchone()[0] > 10


def test_other_commands_say_the_same_and_a_bad_backup_moves_nothing(tmp_path, file):
    site = Site(tmp_path)
    file.write_bytes(with_a_bad_page(file))
    assert says_what_to_do(site.run("backup", "copy.zip"))
    file.write_bytes(damaged := DAMAGE["not a database"](file))
    for command in (["ladder", GAME], ["restore", BACKUP], ["clearsessions"]):
        assert says_what_to_do(site.run(*command))
    assert "Nothing was restored" in site.run("restore", ROOT / "LICENSE", "--force").stderr
    assert file.read_bytes() == damaged


def test_an_emptied_file_is_not_taken_for_a_new_club(tmp_path, file):
    file.write_bytes(b"")
    (tmp_path / "data/address").write_text("http://localhost:8000")
    assert says_what_to_do(Site(tmp_path).run("migrate"))


def test_a_club_with_an_unreadable_cell_can_be_replaced(tmp_path, file):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE players_member SET name = CAST(x'ff' AS TEXT)")
    assert "The damaged database is in" in Site(tmp_path).run("restore", BACKUP, "--force").stdout

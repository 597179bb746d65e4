"""Backups, and what earlier versions stored."""

import gzip
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest

from tests.support.club import GAME
from tests.support.paths import ROOT
from tests.support.site import Site
from tests.support.visitor import Visitor, seated

KEPT = ROOT / "tests/fixtures"
READ_EVERYTHING = """
from django.apps import apps
from django.test import Client
from games.play.history import record_of
from games.rules.records import replay
from django.core.management import call_command
call_command("collectstatic", verbosity=0, interactive=False)
client = Client(headers={"host": "localhost"})
client.force_login(Member.objects.get(is_organiser=True))
rows = [row for model in apps.get_models() for row in model.objects.all()]
shown = [row for row in rows if hasattr(row, "get_absolute_url") and getattr(row, "number", 1)]
paths = {row.get_absolute_url() for row in shown}
assert all(client.get(path, follow=True).status_code == 200 for path in paths)
for game in Game.objects.all():
    assert replay(record_of(game)).outcome == game.outcome()
    assert game.match.rules.view(game.state(), None)
print(len(paths))
"""


def tables(path, but=("live_",)):
    with ZipFile(path) as archive:
        listed = json.loads(archive.read("manifest.json"))["tables"]
        return {
            name: [
                dict(zip(each["columns"], json.loads(line), strict=True))
                for line in archive.open(f"{name}.jsonl")
            ]
            for name, each in listed.items()
            if not name.startswith(but)
        }


def command_line(folder, **variables):
    folder.mkdir()
    return Site(folder, **variables)


def succeeds(site, *arguments):
    done = site.run(*arguments)
    assert done.returncode == 0, done.stderr
    return done


@pytest.mark.parametrize(
    "version", sorted(each.name.removesuffix(".zip") for each in KEPT.glob("*.zip"))
)
def test_what_a_version_stored_opens_whole_and_moves_to_postgresql(version, tmp_path, postgres):
    old = command_line(tmp_path / "old")
    (old.folder / "data").mkdir()
    database = old.folder / "data/sheepclub.sqlite3"
    database.write_bytes(gzip.decompress((KEPT / f"{version}.sqlite3.gz").read_bytes()))
    succeeds(old, "migrate")
    moved = command_line(tmp_path / "moved", DATABASE_URL=postgres())
    succeeds(moved, "restore", KEPT / f"{version}.zip")
    for site in (old, moved):
        succeeds(site, "backup", "now.zip")
        now = tables(site.folder / "now.zip")
        for name, rows in tables(KEPT / f"{version}.zip").items():
            assert [
                {key: new[key] for key in row} for row, new in zip(rows, now[name], strict=True)
            ] == rows
    assert int(succeeds(old, "shell", "-v0", "-c", READ_EVERYTHING).stdout) > 100
    # New rows must not collide with restored ones.
    (moved.folder / "new.csv").write_text("Name\nSomeone New\n")
    succeeds(moved, "import_members", "new.csv")


def test_the_embedded_site_is_saved_before_an_upgrade(tmp_path):
    site = Site(tmp_path)
    succeeds(site, "migrate", "players", "0001")
    with closing(sqlite3.connect(tmp_path / "data/sheepclub.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO players_club (id, name, joining, time_zone, is_private) "
            "VALUES (1, 'Old', 'open', 'UTC', 0)"
        )
    assert "before upgrading" in succeeds(site, "migrate").stderr
    [saved] = (tmp_path / "data/backups").iterdir()
    assert "play_match" not in tables(saved)
    other = command_line(tmp_path / "other")
    succeeds(other, "restore", saved)
    assert other.json("ladder", GAME) == []
    assert "in use" in other.run("restore", saved).stderr


def test_a_backup_taken_during_play_is_consistent_and_restores_in_the_browser(site, pair, tmp_path):
    sockets = seated(pair[0].challenge(pair[1], game=f"{GAME}/one-step"), *pair)
    with ThreadPoolExecutor() as pool:
        games = [pool.submit(each.play_to_the_end, Random(1)) for each in sockets]
        token, copies = {"csrfmiddlewaretoken": site.organiser.http.cookies["sheepclub_csrf"]}, []
        while not all(each.done() for each in games):
            copies.append(site.organiser.http.post("/desk/backup/", data=token).content)
    assert [each.result()["status"] for each in games] == ["finished"] * 2
    for content in copies:
        (tmp_path / "copy.zip").write_bytes(content)
        saved = tables(tmp_path / "copy.zip")
        assert sum(game["move_count"] for game in saved["play_game"]) == len(saved["play_move"])
    assert "is running" in site.run("restore", tmp_path / "copy.zip", "--force").stderr
    with Site(tmp_path) as new:
        ann = Visitor(new.url, pair[0].name)
        ann.page(new.setup_path)
        token = {"csrfmiddlewaretoken": ann.http.cookies["sheepclub_csrf"]}
        ann.http.post(f"{new.setup_path}restore/", data=token, files={"file": copies[-1]})
        ann.submit("/sign-in/", username=ann.name, password=ann.details["password"])
        assert pair[1].name in ann.page("/members/")


def rewritten(source, name, change):
    file = BytesIO()
    with ZipFile(source) as sound, ZipFile(file, "w") as damaged:
        for each in sound.namelist():
            damaged.writestr(each, change(sound.read(each)) if each == name else sound.read(each))
    return file.getvalue()


def test_a_damaged_backup_is_refused_before_anything_is_touched(tmp_path):
    site, source = Site(tmp_path), KEPT / "0.1.0.zip"
    site.lay_database()
    succeeds(site, "restore", source)
    sound, before = source.read_bytes(), (tmp_path / "data/sheepclub.sqlite3").read_bytes()
    middle = len(sound) // 2
    for content, cause in [
        (sound[:middle], "damaged"),
        (sound[:middle] + bytes([sound[middle] ^ 1]) + sound[middle + 1 :], "damaged"),
        (rewritten(source, "play_move.jsonl", lambda lines: lines.partition(b"\n")[2]), "missing"),
        (
            rewritten(source, "players_member.jsonl", lambda lines: b"[999" + lines[2:]),
            "FOREIGN KEY",
        ),
        (
            rewritten(source, "manifest.json", lambda text: text.replace(b"0001_init", b"9_", 1)),
            "newer",
        ),
    ]:
        (tmp_path / "bad.zip").write_bytes(content)
        done = site.run("restore", "bad.zip", "--force")
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert cause in done.stderr
    assert (tmp_path / "data/sheepclub.sqlite3").read_bytes() == before
    assert "The club that was here is in" in succeeds(site, "restore", source, "--force").stdout

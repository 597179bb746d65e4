"""A running site whose clock is set back, or whose disk fills up."""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import pytest

from tests.support.paths import ROOT
from tests.support.services import eventually
from tests.support.site import Site
from tests.support.visitor import TOURNAMENT, seated


@pytest.fixture
def small_disk():
    with TemporaryDirectory() as folder:
        mount = ["mount", "-t", "tmpfs", "-o", "size=48m", "tmpfs", folder]
        if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
            pytest.skip("Mounting a small tmpfs needs root on Linux.")
        yield Path(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture
def cramped_postgres(small_disk, postgres):
    """Only its tables are there, since PostgreSQL stops altogether when its log has no room."""
    (space := small_disk / "space").mkdir()
    shutil.chown(space, "nobody")
    with psycopg.connect(url := postgres(), autocommit=True) as connection:
        connection.execute(f"CREATE TABLESPACE small LOCATION '{space}'")
        connection.execute("CREATE DATABASE cramped TABLESPACE small")
        yield f"{url.rpartition('/')[0]}/cramped"
        # The server is shared, and its next checkpoint would look for these files.
        connection.execute("DROP DATABASE cramped WITH (FORCE)")
        connection.execute("DROP TABLESPACE small")


def failing(visitor):
    answer = visitor.http.get("/ready/")
    found = {name for name, is_working in answer.json().items() if not is_working} - {"ok"}
    assert answer.status_code == (503 if found else 200)
    return found


@pytest.mark.parametrize("set_up", ["embedded", "postgres-redis"])
def test_play_carries_on_when_the_clock_is_set_back(set_up, tmp_path, request):
    clock = tmp_path / "clock"
    variables = {"PYTHONPATH": str(ROOT / "tests/support/movable_clock"), "CLOCK_FILE": str(clock)}
    if set_up == "postgres-redis":
        variables["DATABASE_URL"] = request.getfixturevalue("postgres")()
        variables["REDIS_URL"] = request.getfixturevalue("redis_url")
    with Site(tmp_path, **variables) as site:
        olive, ann = site.found_club(), site.sign_up("Ann")
        eventually(lambda: not failing(ann))
        path = olive.challenge(ann, minutes=0.1)
        shepherds, wolf = seated(path, olive, ann)
        with shepherds, wolf:
            wolf.play("@c7")
            shepherds.play("c1-d2")
        clock.write_text("600")
        # Which gives up long before ten minutes have passed.
        eventually(lambda: ann.http.get(f"{path}legs/1/record/").status_code == 200)
        assert ann.http.get(f"{path}legs/1/record/").json()["moves"][-1] == "time w"
        eventually(lambda: not failing(ann))
        assert site.output.count("The system clock was set back") == 1


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_full_disk_is_named_and_the_site_recovers(database, small_disk, tmp_path, request):
    variables = {"SHEEPCLUB_DATA": str(small_disk / "data")}
    if database == "postgresql":
        variables = {"DATABASE_URL": request.getfixturevalue("cramped_postgres")}
    with Site(tmp_path, **variables) as site:
        olive, ann = site.found_club(), site.sign_up("Ann")
        shepherds, wolf = seated(olive.challenge(ann), olive, ann)
        eventually(lambda: not failing(olive))
        if database == "sqlite":
            assert "nearly full" in olive.page("/desk/status/")
        with suppress(OSError):
            (small_disk / "filler").write_bytes(bytes(48 * 1024**2))
        assert "disk" in failing(olive)
        assert "The disk is full" in olive.page("/desk/status/")
        form = TOURNAMENT | {"csrfmiddlewaretoken": olive.http.cookies["sheepclub_csrf"]}
        answer = olive.http.post("/tournaments/new/", data=form)
        assert answer.status_code == 507
        assert "disk is full, so nothing was saved" in answer.text
        assert TOURNAMENT["name"] not in olive.page("/tournaments/")
        # The site's first move, for which PostgreSQL has no page with room to spare.
        wolf.offer("@c7")
        assert wolf.wait_for("ack", "error").get("code") == "disk-full"
        wolf.send(type="sync")
        assert wolf.wait_for("state")["game"]["log"] == []

        (small_disk / "filler").unlink()
        wolf.play("@c7")
        shepherds.play("c1-d2")
        assert [entry["text"] for entry in shepherds.game["log"]] == ["@c7", "c1-d2"]
        olive.submit("/tournaments/new/", **TOURNAMENT)
        eventually(lambda: not failing(olive))

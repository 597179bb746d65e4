"""The command line, from the checkout and from the wheel."""

import json
import re
import signal
import socket
import subprocess
import sys
import sysconfig
import time
import venv
from contextlib import ExitStack
from importlib import metadata
from pathlib import Path

import psutil
import pytest

from benchmarks.servers import free_port
from sheepclub.serving.jobs import WORKER_THREADS
from tests.support.club import GAME
from tests.support.paths import ROOT
from tests.support.services import eventually
from tests.support.site import MANAGE, Site
from tests.support.visitor import Visitor, seated, wolf_wins


def test_sign_in_and_sockets_work_at_the_address_printed_for_phones(tmp_path):
    with Site(tmp_path, "--host", "0.0.0.0") as site:
        site.found_club()
        printed = re.search(r"Phones on this network: http://([\d.:]+)/", site.output)
        if printed is None:
            assert "on no network" in site.output
            pytest.skip("this computer has no network address")
        assert f"http://{printed[1]}/sign-up/" in site.organiser.page("/desk/")
        phones = [Visitor(site.url, name, host=printed[1]) for name in ("Ann", "Bob")]
        for phone in phones:
            phone.submit("/sign-up/", **phone.details)
        shepherds, wolf = seated(phones[0].challenge(phones[1]), *phones)
        wolf_wins(shepherds, wolf)
        assert wolf.state["legs"][0]["reason"] == "The wolf reached the fold"
        assert Visitor(site.url, host="other.example").http.get("/").status_code == 400


def lend_runtime_libraries(packages):
    """Only those, so that a missing one shows. They are here already, so it needs no network."""
    pinned = re.findall(r"^([\w-]+)==", (ROOT / "requirements.txt").read_text(), re.MULTILINE)
    installed = [each for name in pinned for each in metadata.distributions(name=name)]
    tops = {file.parts[0] for each in installed for file in each.files} - {"..", "__pycache__"}
    for top in tops:
        (packages / top).symlink_to(Path(sysconfig.get_path("purelib"), top))


def test_the_wheel_runs_outside_the_checkout_on_both_set_ups(tmp_path, postgres, redis_url):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    home = tmp_path / "venv"
    venv.create(home)
    install = [sys.executable, "-m", "pip", "--python", home / "bin/python", "install", "--no-deps"]
    subprocess.run(
        [*install, "--no-index", *tmp_path.glob("*.whl")], check=True, capture_output=True
    )
    lend_runtime_libraries(*home.glob("lib/*/site-packages"))
    program = [home / "bin/sheepclub"]
    with Site(tmp_path, program=program, as_shipped=True) as site:
        organiser = site.found_club()
        stylesheet = re.search(r'href="(/static/css/base\.\w+\.css)"', organiser.page("/desk/"))[1]
        assert "--paper" in organiser.page(stylesheet)
        assert f"{site.url}/password/" in site.run("reset_link", "olive").stdout
        assert site.json("ladder", GAME) == []
    hosted = {"DATABASE_URL": postgres(empty=True), "REDIS_URL": redis_url}
    with Site(tmp_path, program=program, as_shipped=True, **hosted) as site:
        site.found_club()
        eventually(lambda: Visitor(site.url).http.get("/ready/").status_code == 200)


def refusal(site, *arguments):
    done = site.run(*arguments)
    assert done.returncode != 0
    assert done.stdout == ""
    [message] = done.stderr.splitlines()
    return message


def test_bad_input_gets_one_line_that_names_the_cause(tmp_path):
    site = Site(tmp_path)
    Path(tmp_path / "bad.json").write_text(json.dumps({"game": GAME, "moves": ["@c7", "c1-c2"]}))
    assert "Move 2" in refusal(site, "replay", "bad.json", "--json")
    assert "No such file" in refusal(site, "replay", "missing.json")
    assert "required: file" in refusal(site, "replay")
    assert not (tmp_path / "data").exists()
    assert "sheepclub start" in refusal(site, "ladder", GAME)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in refusal(site, "start", "--port", taken.getsockname()[1])
    assert site.run("migrate").returncode == 0
    assert "no game 'chess'" in refusal(site, "ladder", "chess")
    assert "no variant 'big'" in refusal(site, "ladder", GAME, "--variant", "big")


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("DATABASE_URL", "mysql://club", "DATABASE_URL must begin"),
        ("EMAIL_URL", "smtp://club:fle/ece@127.0.0.1:{port}", "EMAIL_URL cannot be read"),
        ("DATABASE_URL", "postgresql://club@127.0.0.1:{port}/club", "database cannot be used"),
        ("REDIS_URL", "redis://127.0.0.1:{port}/0", "REDIS_URL cannot be used"),
        ("SHEEPCLUB_SECRET_KEY", "# the output of: openssl", "starts with #"),
    ],
)
def test_a_server_that_cannot_be_used_is_named_at_once(tmp_path, variable, value, cause):
    site = Site(tmp_path, **{variable: value.format(port=free_port())})
    assert cause in refusal(site, "start", "--port", site.port)


def under_ulimit(setting):
    return ["sh", "-c", f'ulimit {setting} && exec "$@"', "sh", *MANAGE]


def test_a_site_takes_more_connections_than_the_limit_that_it_started_with(tmp_path):
    with Site(tmp_path, program=under_ulimit("-Sn 256")) as site, ExitStack() as stack:
        for _ in range(400):
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        assert site.found_club().page("/desk/")
        assert "ulimit" not in site.output
        assert "SHEEPCLUB_SECRET_KEY" not in site.output


def test_a_data_folder_has_one_site_and_a_killed_one_leaves_no_lock(tmp_path):
    with Site(tmp_path, program=under_ulimit("-n 300"), SHEEPCLUB_SECRET_KEY="sheep") as site:
        assert "only 300 files" in site.output
        assert "SHEEPCLUB_SECRET_KEY is short" in site.output
        assert "already running" in refusal(site, "start", "--port", free_port())
        # Stopped, it has no heartbeat, so only the lock can tell.
        site.process.send_signal(signal.SIGSTOP)
        backup = ROOT / "tests/fixtures/0.1.0.zip"
        assert "is running" in refusal(site, "restore", backup, "--force")
        site.kill()
        site.start()


def test_without_postgresqls_driver_the_embedded_site_runs_and_database_url_says_why_not(tmp_path):
    (tmp_path / "psycopg_binary.py").write_text("raise ImportError")
    without = {"PYTHONPATH": str(tmp_path), "PSYCOPG_IMPL": "binary"}
    with Site(tmp_path, **without) as site:
        assert site.found_club().page("/desk/")
    site = Site(tmp_path, DATABASE_URL=f"postgresql://club@127.0.0.1:{free_port()}/club", **without)
    assert "libpq" in refusal(site, "start")


def test_requests_leave_no_connection_to_sqlite_behind_even_if_their_sender_hangs_up(tmp_path):
    with Site(tmp_path) as site:
        visitor, process = site.found_club(), psutil.Process(site.process.pid)

        def connections():
            return sum(each.path.endswith("-wal") for each in process.open_files())

        before = connections()
        for _each in range(40):
            visitor.page("/ladders/")
            with socket.create_connection(("127.0.0.1", site.port)) as impatient:
                impatient.sendall(f"GET /play/ HTTP/1.1\r\nHost: {visitor.host}\r\n\r\n".encode())
                time.sleep(0.01)
        assert before > 0
        # Each of the worker's threads may have opened one meanwhile.
        eventually(lambda: connections() <= before + WORKER_THREADS, seconds=10)

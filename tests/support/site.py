"""The whole product in a process of its own, started as an organiser starts it."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks.servers import free_port
from tests.support.paths import ROOT
from tests.support.services import eventually
from tests.support.visitor import Visitor

MANAGE = [sys.executable, str(ROOT / "manage.py")]
DATABASE = "sheepclub.sqlite3"


class Site:
    def __init__(self, folder, *arguments, program=MANAGE, as_shipped=False, **variables):
        """Unless `as_shipped`, it has quicker settings, and starts on a migrated database."""
        self.as_shipped = as_shipped
        self.folder, self.arguments, self.program = folder, arguments, program
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = os.environ | {"SHEEPCLUB_DATA": str(folder / "data")} | variables
        self.environment["DJANGO_SETTINGS_MODULE"] = "tests.site_settings"
        if as_shipped:
            del self.environment["DJANGO_SETTINGS_MODULE"]
        self.log = folder / "output.txt"
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()
        assert "Traceback" not in self.output, self.output

    @property
    def output(self):
        return self.log.read_text()

    @property
    def setup_path(self):
        return re.findall(r"/setup/\S+", self.output)[-1]

    def lay_database(self):
        file = Path(self.environment["SHEEPCLUB_DATA"], DATABASE)
        if not (file.exists() or self.as_shipped or "DATABASE_URL" in self.environment):
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(migrated_database())

    def start(self):
        self.lay_database()
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, "start", "--port", str(self.port), *self.arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

        def answers():
            assert self.process.poll() is None, self.output
            return httpx.get(self.url, trust_env=False)

        eventually(answers, seconds=240, ignoring=httpx.TransportError)

    def kill(self):
        """kill -9 the site, and with it any worker and beat that it started."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def run(self, *arguments):
        command = [*self.program, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, cwd=self.folder, capture_output=True, text=True
        )

    def json(self, *arguments):
        done = self.run(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def found_club(self):
        self.organiser = Visitor(self.url, "Olive")
        club = {"club-name": "Test Club", "club-joining": "open", "club-time_zone": "UTC"}
        self.organiser.submit(self.setup_path, **club, **self.organiser.details)
        return self.organiser

    def sign_up(self, name, email=""):
        member = Visitor(self.url, name)
        member.submit("/sign-up/", **member.details, email=email)
        return member


@cache
def migrated_database():
    with TemporaryDirectory() as folder:
        assert Site(Path(folder)).run("migrate").returncode == 0
        return Path(folder, "data", DATABASE).read_bytes()


def demo_club(folder):
    """The demo's club from a backup, which is quicker than playing its season again."""
    site = Site(folder)
    site.lay_database()
    assert site.run("restore", ROOT / "tests/fixtures/0.1.0.zip").returncode == 0
    return site

"""Real servers and a real browser, started by the tests that need them."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller

from benchmarks import servers
from benchmarks.servers import free_port


@contextmanager
def skipping_if_missing():
    try:
        yield
    except servers.NotInstalled as missing:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(missing))


def eventually(condition, seconds=60, ignoring=()):
    """Wait for a true value. The limit only stops a hang; it is no speed target."""
    limit = time.monotonic() + seconds
    while True:
        try:
            if value := condition():
                return value
        except ignoring:
            if time.monotonic() > limit:
                raise
        assert time.monotonic() < limit, "gave up waiting"
        time.sleep(0.05)


@pytest.fixture(scope="session")
def postgres():
    """A function that makes a database, migrated unless it is to be empty, and returns its URL."""
    with skipping_if_missing(), servers.postgres("-F") as server:
        url = server.new_database()
        variables = {"DATABASE_URL": url, "DJANGO_SETTINGS_MODULE": "tests.site_settings"}
        subprocess.run([*servers.MANAGE, "migrate", "-v0"], env=os.environ | variables, check=True)
        yield lambda empty=False: server.new_database("template1" if empty else url.split("/")[-1])


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    with skipping_if_missing(), servers.redis(tmp_path_factory.mktemp("redis")) as server:
        yield f"redis://127.0.0.1:{server.port}/0"


@pytest.fixture(scope="module")
def smtp():
    received = []

    class Inbox:
        async def handle_DATA(self, server, session, envelope):
            received.append(envelope)
            return "250 OK"

    server = Controller(Inbox(), hostname="127.0.0.1", port=free_port())
    server.start()
    yield SimpleNamespace(url=f"smtp://127.0.0.1:{server.port}", received=received)
    server.stop()


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    with skipping_if_missing():
        return found or servers.program("chromium", "chromium, or set CHROMIUM to a browser's path")

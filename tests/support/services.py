"""Real servers and a real browser, started by the tests that need them."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest
import redis
from aiosmtpd.controller import Controller


def missing(what, hint):
    message = f"{what} is not installed: {hint}"
    if os.environ.get("CI") == "true":
        pytest.fail(message)
    pytest.skip(message)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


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


def _postgres_folder():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian[-1] if debian else None)
    if initdb is None:
        missing("PostgreSQL", "apt-get install postgresql, or brew install postgresql")
    return Path(initdb).parent


@pytest.fixture(scope="session")
def postgres():
    """A function that makes an empty database and returns its URL."""
    programs, port = _postgres_folder(), free_port()
    with tempfile.TemporaryDirectory(prefix="sheepclub-postgres-") as folder:
        # PostgreSQL refuses to run as root.
        user = "nobody" if os.geteuid() == 0 else None
        if user:
            shutil.chown(folder, user)
        quietly = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL}
        initdb = [programs / "initdb", "-D", "data", "-U", "club", "-A", "trust", "-E", "UTF8"]
        subprocess.run([*initdb, "--no-sync", "--locale=C"], check=True, **quietly)
        command = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(port)]
        server = subprocess.Popen([*command, "-k", "", "-F"], stderr=subprocess.DEVNULL, **quietly)
        url = f"postgresql://club@127.0.0.1:{port}"

        def new_database():
            name = f"club_{time.monotonic_ns()}"
            with eventually(
                lambda: psycopg.connect(f"{url}/postgres", autocommit=True),
                ignoring=psycopg.OperationalError,
            ) as connection:
                connection.execute(f"CREATE DATABASE {name}")
            return f"{url}/{name}"

        yield new_database
        server.terminate()
        server.wait()


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    program = shutil.which("redis-server")
    if program is None:
        missing("Redis", "apt-get install redis-server, or brew install redis")
    port = free_port()
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    server = subprocess.Popen(
        command, cwd=tmp_path_factory.mktemp("redis"), stdout=subprocess.DEVNULL
    )
    with redis.Redis("127.0.0.1", port) as client:
        eventually(client.ping, ignoring=redis.ConnectionError)
    yield f"redis://127.0.0.1:{port}/0"
    server.terminate()
    server.wait()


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
    if found is None:
        missing("Chromium", "apt-get install chromium, or set CHROMIUM to the browser's path")
    return found

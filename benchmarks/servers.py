"""Real servers on loopback, which benchmarks and tests start, kill and start again."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import psutil
import psycopg

ROOT = Path(__file__).resolve().parents[1]
MANAGE = [sys.executable, str(ROOT / "manage.py")]
CELERY = [sys.executable, "-m", "celery", "--app", "sheepclub.celery", "--quiet"]
SETTINGS = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_SETTINGS_MODULE")


class NotInstalled(Exception):
    pass


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def program(name: str, package: str) -> str:
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    if found := shutil.which(name) or (debian and str(debian[-1])):
        return found
    raise NotInstalled(f"{name} is not installed: apt-get install {package}")


class Server:
    def __init__(self, command: Sequence[object], log: Path, port: int = 0, **options: Any) -> None:
        self.command, self.log, self.port = list(map(str, command)), log, port
        self.options: dict[str, Any] = {"cwd": ROOT, "start_new_session": True} | options

    def __enter__(self) -> Self:
        self.start()
        try:
            self.wait()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def start(self) -> None:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, **self.options)

    def wait(self) -> None:
        limit = time.monotonic() + 240
        while self.port and not self.answers():
            if self.process.poll() is not None or time.monotonic() > limit:
                raise RuntimeError(f"{self.command} did not start:\n{self.log.read_text()[-3000:]}")
            time.sleep(0.05)

    def answers(self) -> bool:
        """To anything: every kind of server here replies to a request or hangs up on it."""
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 5) as line:
            line.sendall(b"OPTIONS /health/ HTTP/1.0\r\n\r\n")
            line.recv(1)
            return True
        return False

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def megabytes(self) -> float:
        return sum(each.memory_info().rss for each in self._family()) / 2**20

    def cpu_seconds(self) -> float:
        """With its children, ended ones included."""
        total = 0.0
        for each in self._family():
            with suppress(psutil.NoSuchProcess):
                total += sum(each.cpu_times()[:4])
        return total

    def _family(self) -> list[psutil.Process]:
        own = psutil.Process(self.process.pid)
        return [own, *own.children(recursive=True)]


class Postgres(Server):
    def answers(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(self.url("postgres")):
            return True
        return False

    def kill(self) -> None:
        """Its own immediate shutdown, which takes its children along and needs crash recovery."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def url(self, name: str) -> str:
        return f"postgresql://club@127.0.0.1:{self.port}/{name}"

    def new_database(self, copy_of: str = "template1") -> str:
        name = f"club_{time.monotonic_ns()}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of}")
        return self.url(name)


@contextmanager
def postgres(*settings: str) -> Iterator[Postgres]:
    initdb, port = Path(program("initdb", "postgresql")), free_port()
    with TemporaryDirectory(prefix="sheepclub-postgres-") as folder:
        # PostgreSQL refuses to run as root.
        user = "nobody" if os.geteuid() == 0 else None
        if user:
            shutil.chown(folder, user)
        new = ["-D", "data", "-U", "club", "-A", "trust", "-E", "UTF8", "--no-sync", "--locale=C"]
        subprocess.run([initdb, *new], check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)
        command = [
            initdb.with_name("postgres"),
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            port,
            "-k",
            "",
        ]
        with Postgres(
            [*command, *settings], Path(folder, "log"), port, user=user, cwd=folder
        ) as server:
            yield server


def redis(folder: Path) -> Server:
    port = free_port()
    command = [program("redis-server", "redis-server"), "--bind", "127.0.0.1", "--port", port]
    return Server([*command, "--save", ""], folder / "redis.log", port, cwd=folder)


class Club:
    """A site of its own: embedded, or with `webs` in the production shape."""

    def __init__(self, webs: int = 0, **variables: str) -> None:
        self._webs, self._variables, self._stack = webs, variables, ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            start = stack.enter_context
            self.folder = Path(start(TemporaryDirectory(prefix="sheepclub-")))
            inherited = {
                k: v
                for k, v in os.environ.items()
                if k not in SETTINGS and not k.startswith("SHEEPCLUB")
            }
            self.environment = inherited | {"SHEEPCLUB_DATA": str(self.folder)} | self._variables
            if self._webs:
                self.postgres, self.redis = start(postgres()), start(redis(self.folder))
                self.environment["DATABASE_URL"] = self.postgres.new_database()
                self.environment["REDIS_URL"] = f"redis://127.0.0.1:{self.redis.port}/0"
            self.webs = [start(self._web(number)) for number in range(self._webs or 1)]
            if self._webs:
                self.worker = start(
                    self._server(
                        "worker", *CELERY, "worker", "--pool", "threads", "--concurrency", 7
                    )
                )
                self.beat = start(self._server("beat", *CELERY, "beat"))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._stack.close()

    def _web(self, number: int) -> Server:
        port, jobs = free_port(), ["--no-jobs"] * bool(self._webs)
        return self._server(f"web-{number}", *MANAGE, "start", "--port", port, *jobs, port=port)

    def _server(self, name: str, *command: object, port: int = 0) -> Server:
        return Server(command, self.folder / f"{name}.log", port, env=self.environment)

    def stage(self, scene: str, **arguments: object) -> Any:
        """Run a function of `benchmarks.scenes` against this club's database."""
        request = json.dumps([scene, arguments])
        command = [sys.executable, "-m", "benchmarks.scenes"]
        done = subprocess.run(
            command,
            input=request,
            text=True,
            env=self.environment,
            cwd=ROOT,
            stdout=subprocess.PIPE,
            check=True,
        )
        return json.loads(done.stdout)

    @property
    def parts(self) -> dict[str, Server]:
        """With one web process."""
        if not self._webs:
            return {"site": self.webs[0]}
        return {
            "web": self.webs[0],
            "worker": self.worker,
            "beat": self.beat,
            "Redis": self.redis,
            "PostgreSQL": self.postgres,
        }

    def cpu_seconds(self) -> float:
        return sum(each.cpu_seconds() for each in self.parts.values())

    def errors(self) -> int:
        return sum(log.read_text().count("Traceback") for log in self.folder.glob("*.log"))

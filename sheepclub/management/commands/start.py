from argparse import ArgumentParser
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import redis
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from games.notices.actions.mail_check import mail_warnings
from games.players.actions.club import setup_token
from games.players.commands import ClubCommand
from games.players.models import Club
from games.rules.errors import Refused
from sheepclub import environment
from sheepclub.demo.club import fill_demo
from sheepclub.serving import addresses, jobs, open_files
from sheepclub.serving.folder_lock import lock_data_folder
from sheepclub.serving.server import serve


class Command(ClubCommand):
    help = "Migrate, then serve the site with its scheduled jobs."
    needs_site = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets other devices on the network in"
        )
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="fill an empty site with a club")
        parser.add_argument(
            "--no-jobs", action="store_true", help="with Redis: you run Celery's worker and beat"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["no_jobs"] and not settings.REDIS_URL:
            raise Refused("--no-jobs needs REDIS_URL: without it, jobs can only run in the site.")
        _check_services()
        with _one_site(), addresses.listen(options["host"], options["port"]) as listener:
            call_command("migrate", verbosity=0, interactive=False)
            call_command("collectstatic", verbosity=0, interactive=False)
            self._warn(open_files.raise_limit())
            notes = self._demo() if options["demo"] else []
            self._announce(options["host"], listener.getsockname()[1], notes)
            connection.close()
            with _jobs(options["no_jobs"]):
                serve(listener)

    def _warn(self, most_files: int | None) -> None:
        if most_files is not None and most_files < open_files.ENOUGH_FOR_A_HALL:
            self.stderr.write(
                f"This computer lets the site open only {most_files:,} files and connections, and "
                "a phone uses up to eight. For a full hall, raise the hard limit (ulimit -Hn)."
            )
        for warning in mail_warnings():
            self.stderr.write(warning)
        if 0 < len(environment.given_secret_key()) < environment.SHORTEST_SAFE_KEY:
            self.stderr.write(
                "SHEEPCLUB_SECRET_KEY is short, and whoever guesses it can open the set-up link. "
                "Set it to the output of: openssl rand -hex 32"
            )

    def _demo(self) -> list[str]:
        if Club.objects.exists():
            return ["This site is in use, so --demo has left it as it is."]
        self.stdout.write("Playing a few weeks of club nights for the demo…")
        logins = fill_demo(timezone.now())
        return [
            "The demo's members are invented. Sign in as:",
            *(f"  {each.name:<16} password {each.password}   ({each.part})" for each in logins),
        ]

    def _announce(self, host: str, port: int, notes: list[str]) -> None:
        others = addresses.reachable_hosts(host)
        everywhere = host in ("0.0.0.0", "::")
        own = "localhost" if everywhere else addresses.in_url(host)
        settings.ALLOWED_HOSTS += [own, *others, *(addresses.own_names() if others else [])]
        if everywhere:
            settings.ALLOWED_HOSTS.append(addresses.in_url(host))
        here = settings.SITE_URL or f"http://{own}:{port}"
        lines = [f"Sheepclub is running at {here}/"]
        if others and not settings.SITE_URL:
            urls = [f"http://{other}:{port}" for other in others]
            settings.SITE_URL = urls[0]
            lines.append(f"Phones on this network: {'/ or '.join(urls)}/")
        elif everywhere and not settings.SITE_URL:
            lines.append("This computer is on no network, so phones cannot reach it yet.")
        elif not settings.SITE_URL:
            lines.append("Only this computer can reach it. For phones, add --host 0.0.0.0.")
        settings.ADDRESS_FILE.write_text(settings.SITE_URL or here)
        lines.append(f"Its data folder is {settings.DATA_FOLDER}. Press Ctrl+C to stop.")
        if not Club.objects.exists():
            link = here + reverse("set-up", args=[setup_token()])
            notes = ["Open this one-time link to name your club and become its organiser:", link]
        self.stdout.write("\n".join(["", *lines, "", *notes, ""]))
        self.stdout.flush()


def _check_services() -> None:
    """Fail at once and with the cause, where the pool or the broker would retry in silence."""
    if connection.vendor == "postgresql":
        with connection.wrap_database_errors:
            driver = connection.Database  # type: ignore[attr-defined]
            driver.connect(**{"connect_timeout": 10} | connection.get_connection_params()).close()
    if settings.REDIS_URL:
        try:
            with redis.Redis.from_url(settings.REDIS_URL) as client:
                client.ping()
        except (redis.RedisError, ValueError) as error:
            raise Refused(f"The server in REDIS_URL cannot be used: {error}") from error


def _one_site() -> AbstractContextManager[None]:
    """Only through Redis can two processes hear of each other's moves."""
    if settings.REDIS_URL:
        return nullcontext()
    return lock_data_folder(
        f"Sheepclub is already running on the data folder {settings.DATA_FOLDER}. "
        "Stop it first, or give this one a folder of its own in SHEEPCLUB_DATA."
    )


def _jobs(run_elsewhere: bool) -> AbstractContextManager[None]:
    if run_elsewhere:
        return nullcontext()
    return jobs.as_child_processes() if settings.REDIS_URL else jobs.in_this_process()

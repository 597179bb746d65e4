"""What the management commands of every app share."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.rules.errors import Refused


class ClubCommand(BaseCommand):
    """Turns a refusal into one line on standard error, and checks that there is a site."""

    requires_system_checks = []
    needs_site = True

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        # Errors print the usage too, which would bury the one line that matters.
        parser.print_usage = lambda file=None: None  # type: ignore[method-assign]
        return parser

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_site:
                _require_current_database()
            return super().execute(*args, **options)
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal


class ReportCommand(ClubCommand):
    """A command whose result prints for people, or with --json for programs."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON value")

    def report(self, options: dict[str, Any], value: object, lines: list[str]) -> None:
        self.stdout.write(json.dumps(value) if options["json"] else "\n".join(lines))


def read_file(path: Path, limit: int) -> bytes:
    """At most one byte more than `limit`, which is enough for the reader to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from error


def _require_current_database() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise Refused(
            f"The database {connection.settings_dict['NAME']} is new or from an older version. "
            "Run `sheepclub start` or `sheepclub migrate` first."
        )

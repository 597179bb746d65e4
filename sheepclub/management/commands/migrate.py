from typing import Any

from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.players.commands import ClubCommand
from games.rules.errors import Refused
from sheepclub.backups import damage
from sheepclub.backups.writing import keep_a_copy

# Any number, so long as every process uses it.
LOCK = 7_433_725


class Command(ClubCommand, migrate.Command):
    """Django's own, except that SQLite is backed up first and processes take turns."""

    needs_site = False

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor == "sqlite":
            if found := damage.find_damage(thorough=False):
                raise Refused(damage.advice(found))
            self._migrate(*args, **options)
            return
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK])
            try:
                self._migrate(*args, **options)
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK])

    def _migrate(self, *args: Any, **options: Any) -> None:
        executor = MigrationExecutor(connection)
        applied, graph = executor.loader.applied_migrations, executor.loader.graph
        if not applied.keys() <= graph.nodes.keys():
            raise Refused("The database is from a newer Sheepclub. Upgrade this one.")
        is_changing = executor.migration_plan(graph.leaf_nodes()) and not (
            options["plan"] or options["check_unapplied"]
        )
        if applied and is_changing and connection.vendor == "sqlite":
            self.stderr.write(
                f"Saved the club in {keep_a_copy('upgrade')} before upgrading it.", str
            )
        migrate.Command.handle(self, *args, **options)

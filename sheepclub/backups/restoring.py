"""A backup is loaded into a scratch database and migrated there, before the real one is touched."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as PlainSqlite
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from games.players.models import Club
from games.rules.errors import Refused
from sheepclub.backups.damage import set_aside
from sheepclub.backups.layout import DJANGOS_APPS, MANIFEST, VERSION, columns, decode, tables_at
from sheepclub.backups.writing import keep_a_copy

SCRATCH = "restoring"
ROWS_AT_ONCE = 2000
DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError, OverflowError),
    *(
        ValueError,
        TypeError,
        KeyError,
        AttributeError,
        ValidationError,
        FieldDoesNotExist,
        DatabaseError,
    ),
)


def restore(file: IO[bytes], force: bool = False, is_damaged: bool = False) -> Path | None:
    """Returns where the club that it replaced has been saved, if there was one."""
    is_used = is_damaged or (
        "players_club" in connection.introspection.table_names() and Club.objects.exists()
    )
    if is_used and not force:
        raise Refused("This site is in use. Add --force to replace its club with the backup's.")
    with _scratch_database() as scratch:
        try:
            _unpack(file, scratch)
        except DAMAGE as error:
            cause = " ".join(str(error).split())[:200]
            text = _("Nothing was restored: the file is damaged, or no backup (%(cause)s).")
            raise Refused(text % {"cause": cause}) from error
        saved = set_aside() if is_damaged else _keep_the_club() if is_used else None
        _migrate(connection)
        _copy_from(scratch)
    return saved


def _keep_the_club() -> Path:
    try:
        return keep_a_copy("restore")
    except (DatabaseError, ValueError):
        if connection.vendor != "sqlite":
            raise
        # Damage inside a cell, which SQLite's own check does not see.
        return set_aside()


def _unpack(file: IO[bytes], scratch: BaseDatabaseWrapper) -> None:
    with ZipFile(file) as archive:
        manifest = json.loads(archive.read(MANIFEST))
        applied = [(app, name) for app, name in manifest["migrations"]]
        executor = MigrationExecutor(scratch)
        if (
            manifest["sheepclub"] > VERSION
            or not set(applied) <= executor.loader.graph.nodes.keys()
        ):
            raise Refused(_("That backup is from a newer Sheepclub. Upgrade this one first."))
        latest = [
            each
            for each in applied
            if not any(app == each[0] and name > each[1] for app, name in applied)
        ]
        executor.migrate(latest)
        with transaction.atomic(SCRATCH):
            for model in tables_at(applied):
                listed = manifest["tables"][model._meta.db_table]
                fields = [model._meta.get_field(name) for name in listed["columns"]]
                with archive.open(f"{model._meta.db_table}.jsonl") as lines:
                    found = (
                        [decode(*pair) for pair in zip(fields, json.loads(line), strict=True)]
                        for line in lines
                    )
                    if _insert(scratch, model, fields, found) != listed["rows"]:
                        raise ValueError(f"rows of {model._meta.db_table} are missing")
    _migrate(scratch)


def _copy_from(scratch: BaseDatabaseWrapper) -> None:
    tables: list[Any] = [
        each for each in apps.get_models() if each._meta.app_label not in DJANGOS_APPS
    ]
    with transaction.atomic(), connection.cursor() as cursor:
        for model in (*tables, Session):
            cursor.execute(f'DELETE FROM "{model._meta.db_table}"')
        for model in tables:
            found = model._base_manager.using(scratch.alias).values_list(*columns(model))
            _insert(connection, model, model._meta.concrete_fields, found.iterator())
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def _insert(
    database: BaseDatabaseWrapper,
    model: type[models.Model],
    fields: Sequence[Any],
    found: Iterable[Sequence[Any]],
) -> int:
    names = ", ".join(f'"{each.column}"' for each in fields)
    sql = (
        f'INSERT INTO "{model._meta.db_table}" ({names}) VALUES ({", ".join(["%s"] * len(fields))})'
    )
    prepared = (
        [each.get_db_prep_save(value, database) for each, value in zip(fields, row, strict=True)]
        for row in found
    )
    count = 0
    with database.cursor() as cursor:
        while batch := list(islice(prepared, ROWS_AT_ONCE)):
            cursor.executemany(sql, batch)
            count += len(batch)
    return count


def _migrate(database: Any) -> None:
    executor = MigrationExecutor(database)
    executor.migrate(executor.loader.graph.leaf_nodes())


@contextmanager
def _scratch_database() -> Iterator[BaseDatabaseWrapper]:
    with TemporaryDirectory(prefix="sheepclub-restore-") as folder:
        config = {"ENGINE": "django.db.backends.sqlite3", "NAME": Path(folder, "db")}
        config = connections.configure_settings({"default": config})["default"]
        connections[SCRATCH] = scratch = PlainSqlite(config, SCRATCH)
        try:
            yield scratch
        finally:
            scratch.close()
            del connections[SCRATCH]

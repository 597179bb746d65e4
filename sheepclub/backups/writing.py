import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from games.rules.errors import Refused
from sheepclub.backups.layout import MANIFEST, VERSION, columns, encode, tables_at


def write_backup(file: IO[bytes]) -> int:
    """Returns how many rows it holds."""
    tables = {}
    with _one_moment(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        applied = sorted(MigrationRecorder(connection).applied_migrations())
        for model in tables_at(applied):
            name, count = model._meta.db_table, 0
            found = model._base_manager.order_by("pk").values_list(*columns(model))
            with archive.open(f"{name}.jsonl", "w", force_zip64=True) as lines:
                for row in found.iterator():
                    lines.write(json.dumps(row, default=encode).encode() + b"\n")
                    count += 1
            tables[name] = {"columns": columns(model), "rows": count}
        manifest = {
            "sheepclub": VERSION,
            "made": timezone.now(),
            "migrations": applied,
            "tables": tables,
        }
        archive.writestr(MANIFEST, json.dumps(manifest, default=encode, indent=1))
    return sum(each["rows"] for each in tables.values())  # type: ignore[misc]


def save_backup(path: Path) -> int:
    """Written whole and then renamed, so that a failure never spoils an earlier one."""
    try:
        with NamedTemporaryFile(dir=path.parent, prefix=".backup-", delete=False) as draft:
            try:
                count = write_backup(draft)
                draft.flush()
                os.fsync(draft.fileno())
                draft.close()
                Path(draft.name).replace(path)
            finally:
                Path(draft.name).unlink(missing_ok=True)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from error
    return count


def keep_a_copy(occasion: str) -> Path:
    folder = settings.DATA_FOLDER / "backups"
    folder.mkdir(exist_ok=True)
    save_backup(path := folder / f"{timezone.now():%Y-%m-%d-%H%M%S}-before-{occasion}.zip")
    return path


@contextmanager
def _one_moment() -> Iterator[None]:
    """Reads everything as it stood at one moment, and holds up no writer."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # Not `atomic`, which here takes the write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")

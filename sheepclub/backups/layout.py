"""A backup is a ZIP of `manifest.json` and, for each table, a file with a JSON array on each line.

The manifest names the migrations that had been applied, so any later version knows its tables.
"""

from base64 import b64decode, b64encode
from collections.abc import Collection
from datetime import date, timedelta
from typing import Any
from uuid import UUID

from django.db import models
from django.db.migrations.loader import MigrationLoader

from games.rules.errors import Refused

VERSION = 1
MANIFEST = "manifest.json"
MICROSECOND = timedelta(microseconds=1)
# Django's own tables hold only sessions and what it makes afresh.
DJANGOS_APPS = ("auth", "contenttypes", "sessions")

Migration = tuple[str, str]


def tables_at(applied: Collection[Migration]) -> list[type[models.Model]]:
    """The club's models as they stood after these migrations."""
    loader = MigrationLoader(None)
    if not set(applied) <= loader.graph.nodes.keys():
        raise Refused("The database is from a newer Sheepclub. Upgrade, or use a new data folder.")
    state = loader.project_state(list(applied))
    return [each for each in state.apps.get_models() if each._meta.app_label not in DJANGOS_APPS]


def columns(model: type[models.Model]) -> list[str]:
    return [each.attname for each in model._meta.concrete_fields]


def encode(value: object) -> object:
    if isinstance(value, timedelta):
        return value // MICROSECOND
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    if isinstance(value, date | UUID):
        return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


def decode(field: Any, value: Any) -> object:
    if value is None or isinstance(field, models.JSONField):
        return value
    if isinstance(field, models.DurationField):
        return value * MICROSECOND
    return b64decode(value) if isinstance(field, models.BinaryField) else field.to_python(value)

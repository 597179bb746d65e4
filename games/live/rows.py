"""Reads and writes rows with SQL that is built once.

Building a query takes Django several times as long as running it, so the path of a move uses these.
They send no signals, and convert values with the fields' own methods.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

from games.live import statements

Row = TypeVar("Row", bound=models.Model)
ROWS_AT_ONCE = 100
# Fields whose values both databases take as they are.
PLAIN = {
    models.PositiveSmallIntegerField,
    models.PositiveIntegerField,
    models.BooleanField,
    models.ForeignKey,
    models.IntegerField,
    models.FloatField,
    models.TextField,
}


def fetch(model: type[Row], lock: bool = False, **equal: int | str) -> list[Row]:
    """In the model's own order. With `lock`, as `select_for_update`."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, names, converted = statements.select(model, tuple(equal), lock)
    found = [list(row) for row in _run(database, sql, list(equal.values()))]
    for row in found:
        for index, column, converters in converted:
            for convert in converters:
                row[index] = convert(row[index], column, database)
    return [_stored(_instance(model, zip(names, row, strict=True))) for row in found]


def fetch_one(model: type[Row], lock: bool = False, **equal: int | str) -> Row:
    if found := fetch(model, lock, **equal):
        return found[0]
    raise model.DoesNotExist  # type: ignore[attr-defined]


def fetch_plain(
    model: type[models.Model], names: tuple[str, ...], lock: bool = False, **equal: int | str
) -> list[dict[str, Any]]:
    """As `values`, for whole numbers and text."""
    sql = statements.select(model, tuple(equal), lock, names)[0]
    found = _run(connections[DEFAULT_DB_ALIAS], sql, list(equal.values()))
    return [dict(zip(names, row, strict=True)) for row in found]


def new(model: type[Row], **values: Any) -> Row:
    """As `model(**values)`. Any related row must have been stored."""
    fixed, made, related = _defaults(model)
    row = _instance(model, fixed.items())
    vars(row).update((name, make()) for name, make in made.items() if name not in values)
    for name, value in values.items():
        if name in related:
            row._state.fields_cache[name], vars(row)[related[name]] = value, value.pk
        elif name in fixed:
            vars(row)[name] = value
        else:
            raise TypeError(f"{model.__name__} has no field {name}")
    return row


def alike(row: Row, count: int) -> list[Row]:
    """Copies of a new row. They share its values, so a list in one must not be changed in place."""
    return [_instance(type(row), vars(row).items()) for _each in range(count)]


def update(row: models.Model, *names: str) -> None:
    """The named fields, or else all."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = statements.update(type(row), names)
    _run(database, sql, [*_values([row], fields, database), row.pk])


def update_all(changed: Sequence[models.Model], *names: str) -> None:
    if changed:
        database = connections[DEFAULT_DB_ALIAS]
        sql, fields = statements.update(type(changed[0]), names)
        with database.cursor() as cursor:
            cursor.executemany(
                sql, [[*_values([row], fields, database), row.pk] for row in changed]
            )


def insert(row: Row) -> Row:
    return insert_all([row])[0]


def insert_all(unstored: Iterable[Row]) -> list[Row]:
    """As `bulk_create`. Any related row must have been stored before it was assigned."""
    unstored, database = list(unstored), connections[DEFAULT_DB_ALIAS]
    for start in range(0, len(unstored), ROWS_AT_ONCE):
        batch = unstored[start : start + ROWS_AT_ONCE]
        sql, fields = statements.insert(type(batch[0]), len(batch))
        values = _values(batch, fields, database)
        for row, (pk,) in zip(batch, sorted(_run(database, sql, values)), strict=True):
            _stored(row).pk = pk
    return unstored


def _run(database: Any, sql: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    if getattr(database, "can_run_directly", False):
        return database.run_directly(sql, values)
    with database.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if cursor.description else []


def _instance(model: type[Row], values: Iterable[tuple[str, Any]]) -> Row:
    """As unpickling makes one, which is much quicker than setting each field in turn."""
    row = model.__new__(model)
    vars(row).update(values, _state=ModelState())
    return row


def _stored(row: Row) -> Row:
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


@cache
def _defaults(
    model: type[models.Model],
) -> tuple[dict[str, Any], dict[str, Callable[[], Any]], dict[str, str]]:
    """Fixed defaults and those that are made afresh, by column, and the column of each relation."""
    fields = model._meta.concrete_fields
    return (
        {each.attname: each.get_default() for each in fields},
        {
            each.attname: each.default
            for each in fields
            if each.has_default() and callable(each.default)
        },
        {each.name: each.attname for each in fields if each.is_relation},
    )


def _values(rows: Sequence[models.Model], fields: Sequence[Any], database: Any) -> list[Any]:
    values = []
    # Rows that are made together share most of their values.
    prepared: dict[tuple[str, int], Any] = {}
    for row in rows:
        for field in fields:
            value = getattr(row, field.attname)
            if field.__class__ not in PLAIN and not (value is None and field.null):
                if (key := (field.attname, id(value))) not in prepared:
                    prepared[key] = _prepare(field, value, database)
                value = prepared[key]
            values.append(value)
    return values


def _prepare(field: Any, value: Any, database: Any) -> Any:
    """The two commonest kinds skip the checks that a value from a form would need."""
    if field.__class__ is models.JSONField:
        return database.ops.adapt_json_value(value, field.encoder)
    if field.__class__ is models.DateTimeField:
        return database.ops.adapt_datetimefield_value(value)
    return field.get_db_prep_save(value, database)

"""Reads and writes single rows with SQL that is built once.

Building a query takes Django several times as long as running it, so the path of a move uses these.
They send no signals, and convert values with the fields' own methods.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

Row = TypeVar("Row", bound=models.Model)
Column = tuple[int, Any, list[Callable[..., Any]]]
# Fields whose values both databases take as they are.
PLAIN = {
    models.PositiveSmallIntegerField,
    models.PositiveIntegerField,
    models.BooleanField,
    models.ForeignKey,
}


def fetch(model: type[Row], lock: bool = False, **equal: int | str) -> list[Row]:
    """In the model's own order. With `lock`, as `select_for_update`."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, names, converted = _select(model, tuple(equal), lock)
    with database.cursor() as cursor:
        cursor.execute(sql, list(equal.values()))
        found = [list(row) for row in cursor.fetchall()]
    for row in found:
        for index, column, converters in converted:
            for convert in converters:
                row[index] = convert(row[index], column, database)
    return [_instance(model, names, row) for row in found]


def fetch_one(model: type[Row], lock: bool = False, **equal: int | str) -> Row:
    if found := fetch(model, lock, **equal):
        return found[0]
    raise model.DoesNotExist  # type: ignore[attr-defined]


def lock_and_read(model: type[models.Model], pk: int, column: str) -> Any:
    """One value that needs no converting, or None if the row is gone."""
    database = connections[DEFAULT_DB_ALIAS]
    lock = " FOR UPDATE" if database.features.has_select_for_update else ""
    with database.cursor() as cursor:
        cursor.execute(
            f'SELECT "{column}" FROM "{model._meta.db_table}" WHERE "id" = %s{lock}', [pk]
        )
        return next((row[0] for row in cursor.fetchall()), None)


def update(row: models.Model, *names: str) -> None:
    """The named fields, or else all."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update(type(row), names)
    with database.cursor() as cursor:
        cursor.execute(sql, [*_values(row, fields, database), row.pk])


def insert(row: Row) -> Row:
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert(type(row))
    with database.cursor() as cursor:
        cursor.execute(sql, _values(row, fields, database))
        [(row.pk,)] = cursor.fetchall()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def _instance(model: type[Row], names: Sequence[str], values: Sequence[Any]) -> Row:
    """As unpickling makes one, which is much quicker than setting each field in turn."""
    row = model.__new__(model)
    row.__dict__.update(zip(names, values, strict=True), _state=ModelState())
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def _values(row: models.Model, fields: Sequence[Any], database: Any) -> list[Any]:
    values = ((each, getattr(row, each.attname)) for each in fields)
    return [
        value if each.__class__ in PLAIN else each.get_db_prep_save(value, database)
        for each, value in values
    ]


def _fields(model: type[models.Model], names: Sequence[str] = ()) -> list[Any]:
    if names:
        return [model._meta.get_field(name) for name in names]
    return [each for each in model._meta.concrete_fields if not each.primary_key]


def _columns(fields: Sequence[Any], pattern: str, joint: str = ", ") -> str:
    return joint.join(pattern.format(each.column) for each in fields)


@cache
def _select(
    model: type[models.Model], keys: tuple[str, ...], lock: bool
) -> tuple[str, list[str], list[Column]]:
    database, meta = connections[DEFAULT_DB_ALIAS], model._meta
    order = _fields(model, [str(name).replace("pk", "id") for name in meta.ordering or ["pk"]])
    shown, where = (
        _columns(meta.concrete_fields, '"{}"'),
        _columns(_fields(model, keys), '"{}" = %s', " AND "),
    )
    sql = f'SELECT {shown} FROM "{meta.db_table}" WHERE {where} ORDER BY ' + _columns(order, '"{}"')
    if lock and database.features.has_select_for_update:
        sql += " FOR UPDATE"
    converted = []
    for index, field in enumerate(meta.concrete_fields):
        column = field.get_col(meta.db_table)
        if converters := database.ops.get_db_converters(column) + column.get_db_converters(
            database
        ):
            converted.append((index, column, converters))
    return sql, [each.attname for each in meta.concrete_fields], converted


@cache
def _update(model: type[models.Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields = _fields(model, names)
    changes = _columns(fields, '"{}" = %s')
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE "id" = %s', fields


@cache
def _insert(model: type[models.Model]) -> tuple[str, list[Any]]:
    fields = _fields(model)
    names, slots = _columns(fields, '"{}"'), _columns(fields, "%s")
    return f'INSERT INTO "{model._meta.db_table}" ({names}) VALUES ({slots}) RETURNING "id"', fields

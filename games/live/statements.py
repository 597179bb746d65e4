"""The SQL of `rows`, built once for each model and choice of fields."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

# Where it is in a row, and what converts its values.
Column = tuple[int, Any, list[Callable[..., Any]]]


@cache
def select(
    model: type[models.Model], keys: tuple[str, ...], lock: bool, only: tuple[str, ...] = ()
) -> tuple[str, list[str], list[Column]]:
    database, meta = connections[DEFAULT_DB_ALIAS], model._meta
    ordering = ["pk"] if "id" in keys else meta.ordering or ["pk"]
    order = _fields(model, [str(name).replace("pk", "id") for name in ordering])
    fields = _fields(model, only) if only else meta.concrete_fields
    shown, where = (
        _columns(fields, '"{}"'),
        _columns(_fields(model, keys), '"{}" = %s', " AND "),
    )
    sql = f'SELECT {shown} FROM "{meta.db_table}" WHERE {where} ORDER BY ' + _columns(order, '"{}"')
    if lock and database.features.has_select_for_update:
        sql += " FOR UPDATE"
    converted = []
    for index, field in enumerate(fields):
        column = field.get_col(meta.db_table)
        if converters := database.ops.get_db_converters(column) + column.get_db_converters(
            database
        ):
            converted.append((index, column, converters))
    return sql, [each.attname for each in fields], converted


@cache
def update(model: type[models.Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields = _fields(model, names)
    changes = _columns(fields, '"{}" = %s')
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE "id" = %s', fields


@cache
def insert(model: type[models.Model], count: int) -> tuple[str, list[Any]]:
    fields = _fields(model)
    names, slots = _columns(fields, '"{}"'), ", ".join([f"({_columns(fields, '%s')})"] * count)
    return f'INSERT INTO "{model._meta.db_table}" ({names}) VALUES {slots} RETURNING "id"', fields


def _fields(model: type[models.Model], names: Sequence[str] = ()) -> list[Any]:
    if names:
        return [model._meta.get_field(name) for name in names]
    return [each for each in model._meta.concrete_fields if not each.primary_key]


def _columns(fields: Sequence[Any], pattern: str, joint: str = ", ") -> str:
    return joint.join(pattern.format(each.column) for each in fields)

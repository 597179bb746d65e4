"""An event's standings within one category."""

from collections.abc import Sequence
from dataclasses import replace

from django.shortcuts import get_object_or_404

from games.players.models import Category
from games.rules.matches import ranks_of
from tournaments.queries.history import Row


def category_numbered(pk: int | None) -> Category | None:
    return get_object_or_404(Category, pk=pk) if pk else None


def rows_in(category: Category | None, rows: Sequence[Row]) -> list[Row]:
    """Ranked among themselves. A rating counts as it stood when the player was numbered."""
    if category is None:
        return list(rows)
    members = category.among({row.entry.member_id: row.entry.rating for row in rows})
    kept = [row for row in rows if row.entry.member_id in members]
    ranks = ranks_of([-row.standing.rank for row in kept])
    return [
        Row(row.entry, replace(row.standing, rank=rank))
        for row, rank in zip(kept, ranks, strict=True)
    ]

"""The one way for a row to know of the row, in an app above its own, that it belongs to."""

from typing import Any, Generic, TypeVar

from django.db.models import Model, Q, QuerySet

Owner = TypeVar("Owner")
Rows = TypeVar("Rows", bound=QuerySet[Any])


class Belonging(Generic[Owner]):
    """The lower app says what it needs of an `Owner`. The upper one declares itself at start-up."""

    def declare(self, relation: str, joined: tuple[str, ...] = (), hidden: Q | None = None) -> None:
        """`relation` leads from the row to its owner, and so do the lookups in the other two."""
        self._relation, self._joined, self._hidden = relation, joined, hidden or Q()

    def of(self, row: Model) -> Owner | None:
        return getattr(row, self._relation, None)

    def joined_to(self, rows: Rows) -> Rows:
        return rows.select_related(self._relation, *self._joined)

    def shown_among(self, rows: Rows) -> Rows:
        return rows.exclude(self._hidden)

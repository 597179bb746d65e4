"""What each kind of spreadsheet import provides. An app above this one can add its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from games.sheets.choices import Choices
from games.sheets.notes import Notes
from games.transfers.models import Import


@dataclass(frozen=True)
class Checked:
    rows: list[Any]
    summary: dict[str, Any]
    people: list[int | str] = field(default_factory=list)
    # How many of its rows one short transaction can store, if not the usual number.
    at_once: int = 0


class Importer(NamedTuple):
    check: Callable[[bytes, Choices, Notes, datetime], Checked]
    # These two run inside a transaction. Storing returns how many of the rows were new.
    store: Callable[[Import, Sequence[Any]], int]
    take_back: Callable[[Any], None]


IMPORTERS: dict[str, Importer] = {}

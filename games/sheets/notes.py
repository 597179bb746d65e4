"""What a reader did with a file, so that nothing is dropped or guessed in silence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from games.rules.words import gettext as _

RUNS_NAMED = 20


@dataclass
class Notes:
    """It is filled in as the file is read, so it is of use after a refusal too."""

    # None for a workbook.
    encoding: str | None = None
    # Of a file that is not Unicode: its first accented names, in each encoding that can read them.
    accented: dict[str, list[str]] = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    # From 1, or 0 for none.
    headings_row: int = 0
    # For each column: its heading, and the field that it is read as, if any.
    columns: list[tuple[str, str]] = field(default_factory=list)
    fields: list[str] = field(default_factory=list)
    # The fields whose headings were only likely to mean them.
    likely: list[str] = field(default_factory=list)
    first_rows: list[list[str]] = field(default_factory=list)
    # The headings of columns, or the codes of records, that were not used.
    unread: list[str] = field(default_factory=list)
    # Each of these two from a sentence to the rows that it is about, if it is about some.
    skipped: dict[str, list[int]] = field(default_factory=dict)
    readings: dict[str, list[int]] = field(default_factory=dict)
    # Names that may be a member's: as written, the member's id and name, and if it is taken so.
    offers: list[tuple[str, int, str, bool]] = field(default_factory=list)
    # The slug and name of each that past events could join.
    series: list[tuple[str, str]] = field(default_factory=list)
    # The names in `Choices` that make a difference to this file.
    topics: list[str] = field(default_factory=list)
    to_remember: dict[str, str] = field(default_factory=dict)

    def skip(self, why: str, *rows: int) -> None:
        self.skipped.setdefault(why, []).extend(rows)

    def say(self, reading: str, *rows: int) -> None:
        self.readings.setdefault(reading, []).extend(rows)

    def depends_on(self, topic: str) -> None:
        if topic not in self.topics:
            self.topics.append(topic)

    def as_json(self) -> dict[str, Any]:
        skipped = sorted((row, why) for why, rows in self.skipped.items() for row in rows)
        return {
            "encoding": self.encoding,
            "unread": self.unread,
            "skipped": [{"row": row, "why": why} for row, why in skipped],
            "readings": sentences(self.readings),
            "likely_members": [
                {"name": name, "member": member, "is_taken": is_taken}
                for name, _id, member, is_taken in self.offers
            ],
        }


def sentences(said: Mapping[str, Sequence[int]]) -> list[str]:
    return [f"{about_rows(rows)} {text}" if rows else text for text, rows in said.items()]


def about_rows(rows: Sequence[int]) -> str:
    """
    >>> about_rows([4]), about_rows([2, 3, 4, 9])
    ('Row 4:', 'Rows 2–4, 9:')
    """
    numbers = sorted(set(rows))
    if len(numbers) == 1:
        return _("Row {0}:").format(numbers[0])
    runs = [
        [number for _at, number in run]
        for _gap, run in groupby(enumerate(numbers), key=lambda each: each[1] - each[0])
    ]
    named = ", ".join(f"{e[0]}–{e[-1]}" if e[1:] else str(e[0]) for e in runs[:RUNS_NAMED])
    if more := sum(map(len, runs[RUNS_NAMED:])):
        return _("Rows {0} and {1} more:").format(named, more)
    return _("Rows {0}:").format(named)

"""A CSV or XLSX file as rows of fields."""

import unicodedata
from collections.abc import Iterable, Mapping
from datetime import datetime, time
from itertools import chain, islice

from games.rules.words import gettext as _
from games.sheets.choices import Choices
from games.sheets.files import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_LINE_LENGTH,
    MAX_TITLE_ROWS,
    MAX_UNPACKED_BYTES,
    NOT_BLANK,
    Cells,
    is_filled,
    read_grid,
    too_long,
)
from games.sheets.headings import (
    MAX_HEADING_LENGTH,
    NOT_ALPHANUMERIC,
    Columns,
    Headings,
    Layout,
    column_name,
    squeeze,
)
from games.sheets.notes import Notes
from games.sheets.problems import BadSheet, NoHeadings

__all__ = [
    "MAX_BYTES",
    "MAX_CELL_LENGTH",
    "MAX_COLUMNS",
    "MAX_HEADING_LENGTH",
    "MAX_LINE_LENGTH",
    "MAX_TITLE_ROWS",
    "MAX_UNPACKED_BYTES",
    "NOT_ALPHANUMERIC",
    "NOT_BLANK",
    "BadSheet",
    "Cells",
    "Layout",
    "NoHeadings",
    "Row",
    "read_rows",
    "squeeze",
]

# Of a cell that is read. Unicode's normal forms take quadratic time on a run of accents.
MAX_CELL_LENGTH = 500
ROWS_SHOWN, CHARACTERS_SHOWN = 5, 40

# Its number as a spreadsheet shows it, and its cells. An empty cell is left out.
Row = tuple[int, Mapping[str, object]]


def read_rows(
    content: bytes, layout: Layout, choices: Choices | None = None, notes: Notes | None = None
) -> list[Row]:
    choices, notes = choices or Choices(), notes or Notes()
    grid = read_grid(
        content, lambda top: Headings(top, layout, choices).fit, layout.max_rows, choices, notes
    )
    top = list(islice(grid, MAX_TITLE_ROWS))
    if not any(is_filled(cell) for cells in top for cell in cells):
        raise BadSheet([_("The file is empty, or its first {0} rows are.").format(MAX_TITLE_ROWS)])
    headings = Headings(top, layout, choices)
    start = notes.headings_row = headings.start + 1
    shown = (cells for cells in top[start:] if any(map(is_filled, cells)))
    notes.first_rows = [list(map(_shown, each)) for each in islice(shown, ROWS_SHOWN)]
    if start and not any(map(is_filled, headings.cells)):
        raise BadSheet([_("Row {0} is empty, so it cannot hold the headings.").format(start)])
    columns = headings.columns(notes)
    if not layout.is_enough(set(columns.values())):
        unknown = ", ".join(heading for heading, name in notes.columns if not name)
        problem = _("Say what the columns hold. {0}").format(_(layout.advice))
        raise NoHeadings([problem, *[_("Not known: {0}.").format(unknown)] * bool(unknown)])
    if not start:
        notes.say(_("The file is read as having no headings."))
    if above := [number for number in range(1, start) if headings.filled[number - 1]]:
        notes.skip(_("it is above the headings."), *above)
    return _rows(enumerate(chain(top[start:], grid), start + 1), headings, columns, notes)


def _rows(
    grid: Iterable[tuple[int, Cells]], headings: Headings, columns: Columns, notes: Notes
) -> list[Row]:
    most, width = headings.layout.max_rows, len(headings.cells) or len(notes.columns)
    words = {at: squeeze(column_name(headings.cells, at)) for at in columns}
    unread = {at for at, cell in enumerate(headings.cells) if is_filled(cell)} - columns.keys()
    unseen = [at for at in range(width) if at not in columns and at not in unread]
    rows: list[Row] = []
    for number, cells in grid:
        if len(rows) > most or number > 4 * most + 2**20:
            break
        if {None, ""}.issuperset(cells):
            continue
        values: dict[str, object] = {}
        for at, name in columns.items():
            cell = cells[at] if at < len(cells) else None
            if isinstance(cell, str):
                if len(cell) > MAX_CELL_LENGTH:
                    _leave_out(number, name, headings, notes)
                    continue
                cell = _tidy(cell)
            if cell is not None:
                values[name] = cell
        unread.update(at for at in unseen if at < len(cells) and is_filled(cells[at]))
        if beyond := [at for at in range(width, len(cells)) if is_filled(cells[at])]:
            unread.update(beyond)
            # In a workbook, a cell cannot have been pushed along by a comma.
            if isinstance(cells, list) and beyond[0] < MAX_COLUMNS:
                values["overflow"] = True
        if not values:
            if any(map(is_filled, cells)):
                notes.skip(_("it has nothing in the columns that are used."), number)
        elif all(squeeze(values.get(name, "")) == words[at] for at, name in columns.items()):
            notes.skip(_("it repeats the headings."), number)
        else:
            rows.append((number, values))
    if len(rows) > most:
        raise too_long(most)
    notes.unread = [column_name(headings.cells, at) for at in sorted(unread)]
    return rows


def _leave_out(number: int, name: str, headings: Headings, notes: Notes) -> None:
    """A cell that is too long refuses the file, unless its column was only a likely one."""
    problem = _("a cell is longer than {0} characters").format(MAX_CELL_LENGTH)
    plain = headings.layout.plain
    if headings.fit[0] < 2 or not plain or plain.column_for(squeeze(name)):
        raise BadSheet([_("Row {0}: {1}.").format(number, problem)])
    notes.say(_("{0}, and is left out.").format(problem), number)


def _tidy(cell: str) -> str | None:
    text = unicodedata.normalize(
        "NFC", " ".join(cell.replace("\u200b", "").replace("\ufeff", "").split())
    )
    # The apostrophe that keeps a spreadsheet from reading text as a formula.
    if text[:1] == "'" and unicodedata.normalize("NFKC", text[1:2]) in tuple("=+-@"):
        text = text[1:]
    return text or None


def _shown(cell: object) -> str:
    if isinstance(cell, datetime) and cell.time() == time():
        cell = cell.date()
    text = "" if cell is None else str(cell)
    return " ".join(text[:CHARACTERS_SHOWN].split()) + "…" * (len(text) > CHARACTERS_SHOWN)

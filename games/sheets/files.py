"""A CSV or XLSX file as a grid of cells."""

import csv
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import BytesIO, StringIO
from itertools import islice
from typing import Any

import openpyxl

from games.rules.errors import Refused, quoted
from games.rules.words import gettext as _
from games.sheets.choices import Choices
from games.sheets.encodings import read_as_text
from games.sheets.notes import Notes
from games.sheets.problems import BadSheet

MAX_BYTES = 30_000_000
MAX_UNPACKED_BYTES = 200_000_000
# Cells further right are not read. One more stands for them all, so that they can be reported.
MAX_COLUMNS = 200
MAX_LINE_LENGTH = 200_000
# How far down the headings are looked for.
MAX_TITLE_ROWS = 30
NOT_BLANK = re.compile(r"[^\s\u200b\ufeff]")

Cells = Sequence[object]
# How well a grid's first rows fit what is wanted: by its kind of fit, and then by its columns.
Fit = Callable[[list[Cells]], tuple[int, int]]


def read_grid(
    content: bytes, fit: Fit, max_rows: int, choices: Choices, notes: Notes
) -> Iterator[Cells]:
    if len(content) > MAX_BYTES:
        raise BadSheet(
            [_("A file can be at most {0} MB, and this is larger.").format(MAX_BYTES // 10**6)]
        )
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadSheet(
            [_("This is an old or password-protected workbook. Save it as XLSX or CSV.")]
        )
    if content.startswith(b"PK\x03\x04"):
        return _read_workbook(content, fit, choices.sheet, notes)
    text = read_as_text(content, choices.encoding, notes)
    if "\0" in text:
        raise BadSheet([_("The file is not text. Save it as CSV or XLSX.")])
    if text.count("\n") + text.count("\r") > 4 * max_rows:
        raise too_long(max_rows)
    return _split(text, _separator(text[: MAX_TITLE_ROWS * MAX_LINE_LENGTH], fit), notes)


def too_long(max_rows: int) -> BadSheet:
    return BadSheet([_("A file can have at most {0:,} rows. Split it.").format(max_rows)])


def is_filled(cell: object) -> bool:
    return bool(NOT_BLANK.search(cell)) if isinstance(cell, str) else cell is not None


def _separator(text: str, fit: Fit) -> str:
    tops = {each: _top(_split(text, each, None)) for each in ",;\t|"}
    if any(2 * _evenness(top) > sum(map(any, top)) for top in tops.values()):
        # It is a table, so it is not to be read as one long column under its title.
        tops = {separator: top for separator, top in tops.items() if _evenness(top)}
    fits = {separator: fit(top) for separator, top in tops.items()}
    best = max(fits, key=fits.__getitem__)
    if fits[best][0]:
        return best
    # A comma comes last here, since names and decimals hold them too.
    tried = (each for each in "\t;|," if each in tops)
    return max(tried, key=lambda each: (_evenness(tops[each]), fits[each]))


def _evenness(top: list[Cells]) -> int:
    """How many rows have the commonest number of cells, if that is more than one."""
    return max(Counter(len(cells) for cells in top if len(cells) > 1).values(), default=0)


def _top(grid: Iterable[Cells]) -> list[Cells]:
    return list(islice(grid, MAX_TITLE_ROWS))


def _split(text: str, separator: str, notes: Notes | None) -> Iterator[Cells]:
    """Without `notes` it is only a trial, which stops at a fault."""
    record: list[str] = []

    def lines() -> Iterator[str]:
        for line in StringIO(text, newline=""):
            if len(line) > MAX_LINE_LENGTH:
                raise csv.Error(_("it is longer than {0:,} characters").format(MAX_LINE_LENGTH))
            record.append(line)
            yield line

    dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": separator != "\t"}
    row = 1
    try:
        for cells in csv.reader(lines(), **dialect):
            if notes and len(record) > 1:
                _require_closed(record, cells, dialect)
                notes.say(_("a cell in quotation marks runs over several lines."), row)
            yield cells if len(cells) <= MAX_COLUMNS else list(_cut(cells))
            record.clear()
            row += 1
    except csv.Error as error:
        if notes:
            raise BadSheet([_("Row {0}: {1}.").format(row, error)]) from error


def _require_closed(record: list[str], cells: list[str], dialect: dict[str, Any]) -> None:
    """A stray quotation mark would take the rows after it into one cell."""
    try:
        list(csv.reader(record, strict=True, **dialect))
    except csv.Error:
        is_odd = sum(line.count('"') for line in record) % 2
        if is_odd or any(dialect["delimiter"] in cell for cell in cells):
            raise csv.Error(_("a quotation mark is not closed")) from None


def _cut(cells: Cells) -> Cells:
    return (*cells[:MAX_COLUMNS], *islice(filter(None, cells[MAX_COLUMNS:]), 1))


def _read_workbook(content: bytes, fit: Fit, chosen: str, notes: Notes) -> Iterator[Cells]:
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                text = _("A workbook can unpack to at most {0} MB.")
                raise BadSheet([text.format(MAX_UNPACKED_BYTES // 10**6)])
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(BytesIO(content), read_only=True, data_only=True)
        if sheet := _choose_sheet(book.worksheets, fit, chosen, notes):
            yield from _cells(sheet)
    except Refused:
        raise
    except Exception as error:
        # A damaged archive can fail in the zip, the XML or the workbook, each in its own ways.
        raise BadSheet(
            [_("This is not an XLSX workbook, or it is damaged. Save it again.")]
        ) from error


def _choose_sheet(sheets: list[Any], fit: Fit, chosen: str, notes: Notes) -> Any:
    for sheet in sheets:
        # Some programs write a size that leaves rows out.
        sheet.reset_dimensions()
    tops = {sheet: _top(_cells(sheet)) for sheet in sheets}
    filled = [each for each in sheets if any(any(map(is_filled, row)) for row in tops[each])]
    notes.sheets = [each.title for each in filled]
    if len(filled) > 1:
        notes.depends_on("sheet")
    if chosen and chosen not in notes.sheets:
        names = ", ".join(map(quoted, notes.sheets))
        raise BadSheet([_("There is no sheet {0}, only {1}.").format(quoted(chosen), names)])
    wanted = (e for e in filled if (e.title == chosen if chosen else e.sheet_state == "visible"))
    fits = {sheet: fit(tops[sheet]) for sheet in wanted}
    if not fits:
        return None
    best = max(fits, key=fits.__getitem__)
    if len(alike := [each for each in fits if fits[each][0] == fits[best][0] > 0]) > 1:
        names = ", ".join(quoted(each.title) for each in alike)
        raise BadSheet([_("The sheets {0} could each be meant. Choose one.").format(names)])
    notes.sheet = best.title
    if others := ", ".join(quoted(each.title) for each in filled if each is not best):
        notes.say(_("The sheet {0} is read, and not {1}.").format(quoted(best.title), others))
    return best


def _cells(sheet: Any) -> Iterator[Cells]:
    return map(_cut, sheet.iter_rows(values_only=True))

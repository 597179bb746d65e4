"""A CSV or XLSX file as rows under the headings that we know."""

import csv
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO, StringIO
from itertools import chain, islice
from typing import Any

import openpyxl

from games.rules.errors import Refused, quoted
from games.rules.text import decode
from games.rules.words import gettext as _

MAX_BYTES = 30_000_000
MAX_UNPACKED_BYTES = 200_000_000
# Cells further right are not read.
MAX_COLUMNS = 200
MAX_LINE_LENGTH = 200_000
# Of a cell that is read. Unicode's normal forms take quadratic time on a run of accents.
MAX_CELL_LENGTH = 500
MAX_HEADING_LENGTH = 100
# How far down the headings are looked for.
MAX_TITLE_ROWS = 30

NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
NOT_BLANK = re.compile(r"[^\s\u200b\ufeff]")

Cells = Sequence[object]


class BadSheet(Refused):
    """Each problem is one line, and names its row."""

    code = "bad-sheet"

    def __init__(self, problems: Sequence[str]) -> None:
        super().__init__("\n".join(problems))
        self.problems = list(problems)


class NoHeadings(BadSheet):
    pass


@dataclass(frozen=True)
class Layout:
    # From a heading, squeezed to lower-case letters and digits, to our name for its column.
    column_for: Callable[[str], str | None]
    is_enough: Callable[[set[str]], bool]
    advice: str
    max_rows: int


# Its number as a spreadsheet shows it, and its cells. An empty cell is left out.
Row = tuple[int, Mapping[str, object]]


def squeeze(text: object) -> str:
    return NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", str(text)).casefold())


def read_rows(content: bytes, layout: Layout) -> list[Row]:
    if len(content) > MAX_BYTES:
        raise BadSheet(
            [_("A file can be at most {0} MB, and this is larger.").format(MAX_BYTES // 10**6)]
        )
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadSheet(
            [_("This is an old or password-protected workbook. Save it as XLSX or CSV.")]
        )
    is_workbook = content.startswith(b"PK\x03\x04")
    return _read_workbook(content, layout) if is_workbook else _read_text(content, layout)


def _read_text(content: bytes, layout: Layout) -> list[Row]:
    text = decode(content).rstrip("\x1a")
    if "\0" in text:
        raise BadSheet([_("The file is not text. Save it as CSV or XLSX.")])
    if text.count("\n") + text.count("\r") > 4 * layout.max_rows:
        raise _too_long(layout)
    top = text[: MAX_TITLE_ROWS * MAX_LINE_LENGTH]
    best = max(",;\t|", key=lambda separator: _score(_split(top, separator, strict=False), layout))
    return _rows(_split(text, best, strict=True), layout)


def _lines(text: str) -> Iterator[str]:
    for line in StringIO(text, newline=""):
        if len(line) > MAX_LINE_LENGTH:
            raise csv.Error(_("it is longer than {0:,} characters").format(MAX_LINE_LENGTH))
        yield line


def _split(text: str, separator: str, strict: bool) -> Iterator[Cells]:
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=separator != "\t")
    row, lines_before = 1, 0
    try:
        for cells in reader:
            spans_lines = reader.line_num > lines_before + 1
            if strict and spans_lines and any(_swallows_rows(cell, separator) for cell in cells):
                raise csv.Error("a quotation mark is not closed")
            yield cells[:MAX_COLUMNS]
            row, lines_before = row + 1, reader.line_num
    except csv.Error as error:
        if strict:
            raise BadSheet([_("Row {0}: {1}.").format(row, error)]) from error


def _swallows_rows(cell: str, separator: str) -> bool:
    return separator in cell and cell.count("\n") + cell.count("\r") > 1


def _read_workbook(content: bytes, layout: Layout) -> list[Row]:
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise BadSheet(
                    [
                        _("A workbook can unpack to at most {0} MB.").format(
                            MAX_UNPACKED_BYTES // 10**6
                        )
                    ]
                )
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(BytesIO(content), read_only=True, data_only=True)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            # Some programs write a size that leaves rows out.
            sheet.reset_dimensions()
        fitting = [each for each in sheets if _score(_cells(each), layout)]
        if len(fitting) > 1:
            names = " and ".join(quoted(each.title) for each in fitting)
            raise BadSheet(
                [
                    _("The sheets {0} could each be meant. Keep one, or hide the others.").format(
                        names
                    )
                ]
            )
        return _rows(_cells(fitting[0]) if fitting else iter(()), layout)
    except Refused:
        raise
    except Exception as error:
        # A damaged archive can fail in the zip, the XML or the workbook, each in its own ways.
        raise BadSheet(
            [_("This is not an XLSX workbook, or it is damaged. Save it again.")]
        ) from error


def _cells(sheet: Any) -> Iterator[Cells]:
    return (cells[:MAX_COLUMNS] for cells in sheet.iter_rows(values_only=True))


def _heading(cell: object) -> str:
    text = str(cell or "")
    # A remark in brackets is no part of a heading: "Rating (Elo)".
    for opening, closing in ("()", "[]"):
        before, _opening, rest = text.partition(opening)
        if closing in rest:
            text = before + rest.rpartition(closing)[2]
    text = text.strip()
    return squeeze(text) if len(text) <= MAX_HEADING_LENGTH else ""


def _columns(cells: Cells, layout: Layout) -> dict[int, str]:
    """The known columns, if this is the row of headings."""
    headings = map(_heading, cells)
    found = {
        index: name for index, each in enumerate(headings) if (name := layout.column_for(each))
    }
    return found if layout.is_enough(set(found.values())) else {}


def _score(grid: Iterable[Cells], layout: Layout) -> int:
    return max((len(_columns(cells, layout)) for cells in islice(grid, MAX_TITLE_ROWS)), default=0)


def _rows(grid: Iterator[Cells], layout: Layout) -> list[Row]:
    top = list(islice(grid, MAX_TITLE_ROWS))
    # The fullest, since a title such as "Members" can look like a heading too.
    start = max(range(len(top)), key=lambda index: len(_columns(top[index], layout)), default=0)
    columns = _columns(top[start], layout) if top else {}
    filled = [sum(map(_is_filled, cells)) for cells in top[start:]]
    # A lone cell over a wider table is its title.
    is_title = (
        bool(filled)
        and filled[0] == 1
        and sum(count > 1 for count in filled) * 2 > sum(map(bool, filled))
    )
    if not columns or is_title:
        raise NoHeadings([_("No row of headings was found. {0}").format(_(layout.advice))])
    names = list(columns.values())
    for name in names:
        if names.count(name) > 1:
            both = " and ".join(quoted(top[start][at]) for at in columns if columns[at] == name)
            raise BadSheet(
                [_("Row {0}: {1} could each be the {2}. Rename one.").format(start + 1, both, name)]
            )
    headings = {at: squeeze(str(top[start][at])[:MAX_CELL_LENGTH]) for at in columns}
    rows: list[Row] = []
    for number, cells in enumerate(chain(top[start + 1 :], grid), start + 2):
        if len(rows) > layout.max_rows or number > 4 * layout.max_rows + 2**20:
            break
        if {None, ""}.issuperset(cells):
            continue
        known = {at: cells[at] for at in columns if at < len(cells)}
        if any(isinstance(cell, str) and len(cell) > MAX_CELL_LENGTH for cell in known.values()):
            problem = _("a cell is longer than {0} characters").format(MAX_CELL_LENGTH)
            raise BadSheet([_("Row {0}: {1}.").format(number, problem)])
        values = {
            columns[at]: tidied for at, cell in known.items() if (tidied := _tidy(cell)) is not None
        }
        if isinstance(cells, list) and _is_filled("".join(cells[len(top[start]) :])):
            values["overflow"] = True
        if values and any(squeeze(cell) != headings[at] for at, cell in known.items()):
            rows.append((number, values))
    if len(rows) > layout.max_rows:
        raise _too_long(layout)
    return rows


def _is_filled(cell: object) -> bool:
    return bool(NOT_BLANK.search(cell)) if isinstance(cell, str) else cell is not None


def _tidy(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = unicodedata.normalize(
        "NFC", " ".join(cell.replace("\u200b", "").replace("\ufeff", "").split())
    )
    # The apostrophe that keeps a spreadsheet from reading text as a formula.
    if text[:1] == "'" and unicodedata.normalize("NFKC", text[1:2]) in tuple("=+-@"):
        text = text[1:]
    return text or None


def _too_long(layout: Layout) -> BadSheet:
    return BadSheet([_("A file can have at most {0:,} rows. Split it.").format(layout.max_rows)])

"""A CSV or XLSX file as rows under the headings that we know."""

import csv
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO, StringIO
from itertools import islice

import openpyxl

from games.rules.errors import Refused, quoted
from games.rules.text import decode
from games.rules.words import gettext as _

MAX_BYTES = 30_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_COLUMNS = 200
# How far down the headings are looked for.
MAX_TITLE_ROWS = 30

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
    letters = unicodedata.normalize("NFKD", str(text)).casefold()
    return "".join(letter for letter in letters if letter.isalnum())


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
    best = max(",;\t|", key=lambda separator: _score(_split(text, separator, strict=False), layout))
    return _rows(_split(text, best, strict=True), layout)


def _split(text: str, separator: str, strict: bool) -> Iterator[Cells]:
    reader = csv.reader(
        StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != "\t"
    )
    row = 0
    try:
        for cells in reader:
            row += 1
            if strict and any(
                cell.count("\n") + cell.count("\r") > 1 and separator in cell for cell in cells
            ):
                raise csv.Error("a quotation mark is not closed")
            yield cells
    except csv.Error as error:
        if strict:
            raise BadSheet([_("Row {0}: {1}.").format(row, error)]) from error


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
        fitting = [each for each in sheets if _score(each.iter_rows(values_only=True), layout)]
        if len(fitting) > 1:
            names = " and ".join(quoted(each.title) for each in fitting)
            raise BadSheet(
                [
                    _("The sheets {0} could each be meant. Keep one, or hide the others.").format(
                        names
                    )
                ]
            )
        return _rows(fitting[0].iter_rows(values_only=True) if fitting else iter(()), layout)
    except Refused:
        raise
    except Exception as error:
        # A damaged archive can fail in the zip, the XML or the workbook, each in its own ways.
        raise BadSheet(
            [_("This is not an XLSX workbook, or it is damaged. Save it again.")]
        ) from error


def _columns(cells: Cells, layout: Layout) -> dict[int, str]:
    """The known columns, if this is the row of headings."""
    # A remark in brackets is no part of a heading: "Rating (Elo)".
    headings = (
        squeeze(re.sub(r"\(.*\)|\[.*\]", "", str(cell or ""))) for cell in cells[:MAX_COLUMNS]
    )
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
    filled = [sum(_tidy(cell) is not None for cell in cells) for cells in top[start:]]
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
    rows: list[Row] = []
    for number, cells in enumerate(
        (each for part in (top[start + 1 :], grid) for each in part), start + 2
    ):
        if len(rows) > layout.max_rows or number > 4 * layout.max_rows + 2**20:
            break
        values = {name: _tidy(cells[at]) for at, name in columns.items() if at < len(cells)}
        values = {name: value for name, value in values.items() if value is not None}
        if any(
            _tidy(cell) is not None for cell in cells[len(top[start]) : MAX_COLUMNS]
        ) and isinstance(cells, list):
            values["overflow"] = True
        if values and not all(
            squeeze(cells[at]) == squeeze(top[start][at]) for at in columns if at < len(cells)
        ):
            rows.append((number, values))
    if len(rows) > layout.max_rows:
        raise _too_long(layout)
    return rows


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

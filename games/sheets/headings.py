"""Which row holds the headings, and which field each column is."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from games.rules.errors import quoted
from games.rules.words import gettext as _
from games.sheets.choices import Choices
from games.sheets.files import MAX_COLUMNS, Cells, is_filled
from games.sheets.notes import Notes
from games.sheets.problems import BadSheet

MAX_HEADING_LENGTH = 100
NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
PLACE = re.compile(r"(?:col(?:umn|onne)? ?)?#?([0-9]{1,3}|[a-z])")
NOT_USED = ("", "ignore", "none", "skip", "unused")

# From a column's index to its field.
Columns = dict[int, str]


@dataclass(frozen=True)
class Layout:
    # From a heading, squeezed to lower-case letters and digits, to our name for its column.
    column_for: Callable[[str], str | None]
    is_enough: Callable[[set[str]], bool]
    advice: str
    max_rows: int
    # Those that a column can be chosen as.
    fields: Sequence[str] = ()
    # The headings that leave no doubt. They come ahead of others that could mean the same.
    plain: "Layout | None" = None
    # Given the headings and the rows under them, it settles what the fields mean together.
    arrange: Callable[[Columns, Cells, Sequence[Cells]], Columns] = field(
        default=lambda columns, _headings, _rows: columns
    )
    # Whether a likely field has anything to add to those of the plain headings.
    adds_to: Callable[[str, set[str]], bool] = field(default=lambda _name, _plain: True)


class Source(IntEnum):
    LIKELY = 0
    PLAIN = 1
    REMEMBERED = 2
    CHOSEN = 3


class Found(NamedTuple):
    columns: Columns
    # Each field that several columns could be, with those columns and how sure they are.
    doubts: dict[str, tuple[list[int], Source]]


def squeeze(text: object) -> str:
    return NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", str(text)).casefold())


def column_name(headings: Cells, index: int) -> str:
    if index >= MAX_COLUMNS:
        return _("the columns after the first {0}").format(MAX_COLUMNS)
    heading = headings[index] if index < len(headings) else None
    text = " ".join(str(heading)[:MAX_HEADING_LENGTH].split()) if is_filled(heading) else ""
    return text or _("Column {0}").format(index + 1)


class Headings:
    """Of a grid, from its first rows. `start` is the index of their row, or -1 for none."""

    def __init__(self, top: Sequence[Cells], layout: Layout, choices: Choices) -> None:
        self.top, self.layout, self.choices = top, layout, choices
        self.filled = [sum(map(is_filled, cells)) for cells in top]
        self.fits = [self._fit(index) for index in range(len(top))]
        self.start = self._find_row() if choices.headings_row is None else choices.headings_row - 1
        self.cells = top[self.start] if 0 <= self.start < len(top) else ()

    @property
    def fit(self) -> tuple[int, int]:
        return self.fits[self.start] if self.cells else (0, 0)

    def columns(self, notes: Notes) -> Columns:
        known = self._known(self.cells, {})
        recalled = self._recalled(self._known(self.cells, self.choices.remembered))
        chosen = {at: (name, Source.CHOSEN) for at, name in self._chosen().items()}
        usual, offered, found = (
            self._settle(each, self.start) for each in (known, recalled, recalled | chosen)
        )
        width = min(MAX_COLUMNS, max(map(len, self.top[max(0, self.start) :]), default=0))
        notes.columns = [
            (column_name(self.cells, at), found.columns.get(at, "")) for at in range(width)
        ]
        notes.fields = list(self.layout.fields)
        sources = recalled | chosen
        notes.likely = [
            e for at, e in found.columns.items() if sources.get(at) == (e, Source.LIKELY)
        ]
        for at, (heading, name) in enumerate(notes.columns):
            if not name and chosen.get(at, ("",))[0]:
                notes.say(_("{0} does not go with the other columns.").format(quoted(heading)))
            if name == offered.columns.get(at, "") != usual.columns.get(at, "") and name:
                notes.say(_("{0} is read as it was last time.").format(quoted(heading)))
            elif name != offered.columns.get(at, ""):
                notes.to_remember[self._signature] = "|".join(each for _h, each in notes.columns)
                if at not in known and at < len(self.cells) and (key := _heading(self.cells[at])):
                    notes.to_remember[_digest(key)] = name
        for name, (places, source) in found.doubts.items():
            both = ", ".join(quoted(column_name(self.cells, at)) for at in places)
            if source > Source.LIKELY:
                raise BadSheet([_("{0} could each be the {1}. Choose one.").format(both, name)])
            notes.say(_("{0} could each be the {1}, so none is used.").format(both, name))
        return found.columns

    def _fit(self, index: int) -> tuple[int, int]:
        """2 for a row that has enough plain headings, 1 for enough of any, and then how many."""
        below = self.filled[index:]
        # A lone cell over a wider table is its title, such as "Members".
        if below[0] == 1 and sum(count > 1 for count in below) * 2 > sum(map(bool, below)):
            return 0, 0
        cells, plain = self.top[index], self.layout.plain or self.layout
        known = self._known(cells, self.choices.remembered)
        sure = [name for name, source in known.values() if source is Source.PLAIN]
        if plain.is_enough(set(sure)):
            return 2, len(sure)
        known |= {
            at: (self._field(name) or "", Source.CHOSEN)
            for key, name in self.choices.columns.items()
            for at in _headed(cells, key)
        }
        words = {name for at, (name, _source) in known.items() if not _is_data(cells[at])}
        if _holds_data(cells) and (len(words) < 2 or any(map(_is_date, cells))):
            return 0, 0
        found = self._settle(known, index)
        return self.layout.is_enough({*found.columns.values(), *found.doubts}), len(words)

    def _find_row(self) -> int:
        if not any(self.filled):
            return -1
        best = max(range(len(self.top)), key=self.fits.__getitem__)
        if self.fits[best] >= (0, 2):
            return best
        usual = Counter(filter(None, self.filled)).most_common(1)[0][0]
        first = next(at for at, count in enumerate(self.filled) if count * 2 > usual)
        cells, below = [*filter(is_filled, self.top[first])], self.top[first + 1 :]
        is_repeated = any(row != self.top[first] and e in row for row in below for e in cells)
        if _holds_data(self.top[first]) or is_repeated:
            return -1
        if self.fits[first][1]:
            return first
        if any(_is_data(cell) for row in below for cell in filter(is_filled, row)):
            return first
        return -1 if usual == 1 or self.choices.columns else first

    def _known(self, cells: Cells, remembered: Mapping[str, str]) -> dict[int, tuple[str, Source]]:
        plain, found = self.layout.plain or self.layout, {}
        for at, key in enumerate(map(_heading, cells[:MAX_COLUMNS])):
            if not key:
                continue
            if name := plain.column_for(key):
                found[at] = name, Source.PLAIN
            elif name := self.layout.column_for(key) or remembered.get(_digest(key)):
                found[at] = name, Source.LIKELY
        sure = {name for name, source in found.values() if source is Source.PLAIN}
        return {
            at: (name, source)
            for at, (name, source) in found.items()
            if source is Source.PLAIN or self.layout.adds_to(name, sure)
        }

    def _recalled(self, known: dict[int, tuple[str, Source]]) -> dict[int, tuple[str, Source]]:
        """Every column as it was last time, if a file with just these headings has been seen."""
        if (names := self.choices.remembered.get(self._signature)) is None:
            return known
        return {at: (name, Source.REMEMBERED) for at, name in enumerate(names.split("|"))}

    @property
    def _signature(self) -> str:
        if self.cells:
            return _digest(repr([_heading(cell) for cell in self.cells]))
        fullest = self.top[self.filled.index(max(self.filled))] if self.top else ()
        return _digest(repr([_is_data(cell) for cell in fullest]))

    def _chosen(self) -> Columns:
        chosen: Columns = {}
        width = min(MAX_COLUMNS, max(map(len, self.top), default=0))
        for key, said in self.choices.columns.items():
            if (name := self._field(said)) is None:
                text = _("{0} is not a field. A column can be: {1}.")
                raise BadSheet([text.format(quoted(said), ", ".join(self.layout.fields))])
            places = _headed(self.cells, key) or [at for at in _placed(key) if at < width]
            if not places:
                raise BadSheet([_("There is no column {0}.").format(quoted(key))])
            chosen |= dict.fromkeys(places, name)
        return chosen

    def _field(self, said: str) -> str | None:
        """By our name for it, or by any heading that we know for it."""
        key = squeeze(said)
        if key in NOT_USED:
            return ""
        ours = (each for each in self.layout.fields if squeeze(each) == key)
        return next(ours, None) or self.layout.column_for(key)

    def _settle(self, known: Mapping[int, tuple[str, Source]], start: int) -> Found:
        named = {at: name for at, (name, _source) in sorted(known.items()) if name}
        headings = self.top[start] if 0 <= start < len(self.top) else ()
        rivals = defaultdict(list)
        for at, name in self.layout.arrange(named, headings, self.top[start + 1 :]).items():
            if known.get(at, (name,))[0]:
                rivals[name].append((known.get(at, (name, Source.LIKELY))[1], at))
        found = Found({}, {})
        for name, each in rivals.items():
            surest = max(each)[0]
            if len(places := [at for source, at in each if source is surest]) > 1:
                found.doubts[name] = places, surest
            if len(places) == 1 or surest > Source.LIKELY:
                found.columns.update(dict.fromkeys(places, name))
        return found


def _heading(cell: object) -> str:
    text = str(cell or "")
    # A remark in brackets is no part of a heading: "Rating (Elo)".
    for opening, closing in ("()", "[]"):
        before, _opening, rest = text.partition(opening)
        if closing in rest:
            text = before + rest.rpartition(closing)[2]
    text = text.strip()
    return squeeze(text) if len(text) <= MAX_HEADING_LENGTH else ""


def _headed(cells: Cells, key: str) -> list[int]:
    """The columns that have this heading, as nearly to the letter as any has."""
    if re.fullmatch("#[0-9]+", key):
        return []
    forms: tuple[Callable[[str], str], ...] = (str.strip, squeeze, _heading)
    texts = [str(cell or "")[: MAX_HEADING_LENGTH + 1] for cell in cells[:MAX_COLUMNS]]
    wanted = ((form, form(key[:MAX_HEADING_LENGTH])) for form in forms)
    found = ([at for at, e in enumerate(texts) if form(e) == own] for form, own in wanted if own)
    return next(filter(None, found), [])


def _placed(key: str) -> list[int]:
    """
    >>> _placed("#3"), _placed("Column C"), _placed("Elo"), _placed("0")
    ([2], [2], [], [])
    """
    found = PLACE.fullmatch(key.strip().lower())
    number = 0 if not found else int(found[1]) if found[1].isdigit() else ord(found[1]) - 96
    return [number - 1] if number else []


def _is_data(cell: object) -> bool:
    """Whether it could hardly be a heading."""
    if not isinstance(cell, str):
        return cell is not None
    return "@" in cell or bool(re.fullmatch(r"\s*[0-9½][0-9½\s.,:/–-]*", cell[:MAX_HEADING_LENGTH]))


def _is_date(cell: object) -> bool:
    return _is_data(cell) and len(str(cell).strip()) > len("2026.0")


def _holds_data(cells: Cells) -> bool:
    """Other than 1, 2, 3 and so on, which head a crosstable."""
    data = {at: str(e).strip().removesuffix(".0") for at, e in enumerate(cells) if _is_data(e)}
    run = {min(data, default=0) + step: str(step + 1) for step in range(max(2, len(data)))}
    return bool(data) and data != run


def _digest(text: str) -> str:
    """A crosstable's headings can be people's names, which are not to be kept."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]

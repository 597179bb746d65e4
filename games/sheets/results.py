"""A list of past results."""

from collections.abc import Mapping
from datetime import date, datetime, time, tzinfo
from functools import lru_cache, partial
from typing import NamedTuple

from games.rules.errors import Malformed
from games.rules.words import gettext as _
from games.sheets.cells import DateOrder, given, read_date, read_each, read_time, settle_date_order
from games.sheets.choices import Choices
from games.sheets.entrants import HAS_A_RESULT, KEYS, Entrant, Outcome, seats_in
from games.sheets.grids import Row, read_rows
from games.sheets.notes import Notes
from games.sheets.problems import Question, Skipped
from games.sheets.result_columns import (
    ANY_SHAPE,
    COLUMNS,
    LAYOUT,
    MAX_RESULTS,
    PER_SEAT,
    SEATS,
    SPELLINGS,
)
from games.sheets.result_letters import spelt_out
from games.sheets.result_shapes import as_matches, filled_down
from games.sheets.score_cells import read_flag
from games.sheets.titles import Game, of_our_games

__all__ = [
    "COLUMNS",
    "EARLIEST_YEAR",
    "LAYOUT",
    "MAX_RESULTS",
    "NOON",
    "PER_SEAT",
    "SEATS",
    "SPELLINGS",
    "Entrant",
    "ResultRow",
    "read_results",
]

NOON = time(12)
EARLIEST_YEAR = 1971


class ResultRow(NamedTuple):
    row: int
    played_at: datetime
    game: str
    variant: str
    entrants: tuple[Entrant, ...]


def read_results(
    content: bytes,
    zone: tzinfo,
    now: datetime,
    order: DateOrder | None = None,
    choices: Choices | None = None,
    notes: Notes | None = None,
) -> list[ResultRow]:
    """A time is in `zone` unless it says otherwise, and a day with no time means noon."""
    choices, notes = choices or Choices(), notes or Notes()
    rows = read_rows(content, ANY_SHAPE, choices, notes)
    fields = {name for _heading, name in notes.columns}
    if "date" not in fields:
        notes.depends_on("day")
        if not choices.day:
            raise Question(_("The file does not say when the games were played."), topic="day")
    if choices.fill_down:
        notes.depends_on("fill_down")
        rows = list(filled_down(rows, notes))
    rows = as_matches(spelt_out(rows, notes), fields, choices.game, notes)
    ours: list[Row] = list(of_our_games(rows, choices, notes))
    order = order or (DateOrder(choices.date_order) if choices.date_order else None)
    reader = _Reader(zone, now, settle_date_order(rows, order, notes), choices, notes)
    return read_each(ours, reader.read, notes) if ours or not rows else []


class _Reader:
    def __init__(
        self, zone: tzinfo, now: datetime, order: DateOrder, choices: Choices, notes: Notes
    ) -> None:
        self.zone, self.order, self.choices, self.notes = zone, order, choices, notes
        self.today = now.astimezone(zone).date()
        # A night's rows share their date, and so one object.
        self.moment = lru_cache(maxsize=1024, typed=True)(self._moment)

    def read(self, number: int, row: Mapping[str, object]) -> ResultRow:
        cells = {name: cell for name, cell in row.items() if given(cell) is not None}
        say = partial(_say, self.notes, number)
        if len(cells) < len(row):
            _skip_if_unopposed(row, cells)
        if "incomplete" in cells and read_flag(cells["incomplete"]):
            raise Skipped(_("it is marked as incomplete."))
        seats = seats_in(cells)
        if HAS_A_RESULT.isdisjoint(cells):
            raise Skipped(_("it has no result."))
        when, game = cells.get("date", self.choices.day), cells.get("game")
        if not when or not isinstance(game, Game):
            self.notes.depends_on("fill_down")
            raise Malformed(_("there is no game.") if when else _("there is no date."))
        played_at = self.moment(when, cells.get("time"))
        if "result" in cells and self.choices.score_order:
            self.notes.depends_on("score_order")
        outcome = Outcome(cells, seats, say)
        years = range(played_at.year, self.today.year + 1)
        entrants = outcome.entrants(game, years, self.choices.score_order)
        if "quantity" in cells and read_flag(cells["quantity"]) != 1:
            say(_("it logs several plays with one result, and is rated once."))
        return ResultRow(number, played_at, game.rules.key, game.variant.key, entrants)

    def _moment(self, date_cell: object, time_cell: object) -> datetime:
        day, at = read_date(date_cell, self.order)
        require_past(day, self.today)
        played_at = datetime.combine(day, at or NOON if time_cell is None else read_time(time_cell))
        played_at = played_at.replace(tzinfo=played_at.tzinfo or self.zone, microsecond=0)
        if played_at.utcoffset() != played_at.replace(fold=1).utcoffset():
            text = _(
                "the clocks skip or repeat {0:%H:%M} on {1}. Add its offset, as in {0:%H:%M%z}."
            )
            raise Malformed(text.format(played_at, day))
        return played_at


def require_past(day: date, today: date) -> None:
    if day.year < EARLIEST_YEAR or day > today:
        raise Malformed(_("{0} is in the future, or before {1}.").format(day, EARLIEST_YEAR))


def _say(notes: Notes, number: int, reading: str) -> None:
    notes.say(reading, number)


def _skip_if_unopposed(row: Mapping[str, object], cells: Mapping[str, object]) -> None:
    """Where a dash stands for the opponent."""
    named = sum(key in cells for key in KEYS["player"])
    if named < 2 <= sum(key in row for key in KEYS["player"]):
        raise Skipped(_("it does not name two players."))

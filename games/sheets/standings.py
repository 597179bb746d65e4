"""Past events, from their final standings, a crosstable, or a roll of honour."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from games.rules.errors import Malformed, quoted
from games.rules.matches import ranks_of
from games.rules.words import gettext as _
from games.sheets.cells import (
    DateOrder,
    given,
    read_date,
    read_each,
    read_number,
    read_rank,
    read_text,
    settle_date_order,
    with_halves,
    written,
)
from games.sheets.choices import Choices
from games.sheets.grids import Row, read_rows, squeeze
from games.sheets.members import read_name
from games.sheets.notes import Notes
from games.sheets.problems import BadSheet, Question, Skipped
from games.sheets.result_shapes import filled_down
from games.sheets.score_cells import read_flag
from games.sheets.standing_columns import LAYOUT, PLACES, RESULT
from games.sheets.titles import Game, of_our_games

MAX_FIELD = 2000
LONGEST_NAME, LONGEST_CELL = 80, 20
EARLIEST_YEAR = 1900
UNPLACED = ("dnf", "dns", "wd", "withdrew", "withdrawn", "dq", "dsq", "abandon", "nc")
SEASON = re.compile(r"((?:19|20)[0-9]{2})(?: ?[-–/] ?(?:19|20)?([0-9]{2}))?")
NAMED_PLACES = {
    "winner": 1,
    "champion": 1,
    "vainqueur": 1,
    "runnerup": 2,
    "finalist": 2,
    "finaliste": 2,
    "first": 1,
    "second": 2,
    "third": 3,
    "semifinalist": 3,
}
# Against a numbered opponent: 12w1, 4b½, +12, =5, W12.
ROUND_CELL = re.compile(r"[0-9]+ ?[wbn] ?(1|0\.5|0|[-+=])|([-+=wdl]) ?[0-9]+ ?[wbn]?")
DIAGONAL = "xX×*#.·—–\\/ "
SIGNS = {"+": 1.0, "-": 0.0}


class Placed(NamedTuple):
    row: int
    name: str
    rank: int
    points: float | None
    # Its part of the crosstable, as written.
    cells: tuple[str, ...] = ()


class PastEvent(NamedTuple):
    name: str
    day: date
    game: str
    variant: str
    # Of the crosstable's own columns, if it has any.
    headings: tuple[str, ...]
    # In the file's order, to which a crosstable's numbers refer.
    placed: list[Placed]


def read_standings(content: bytes, today: date, choices: Choices, notes: Notes) -> list[PastEvent]:
    rows = read_rows(content, LAYOUT, choices, notes)
    fields = [name for _heading, name in notes.columns]
    for topic, name, text in (
        ("event", "event", _("The file does not say what the event was called.")),
        ("day", "date", _("The file does not say when the event was played.")),
    ):
        if name not in fields:
            notes.depends_on(topic)
            if not getattr(choices, topic):
                raise Question(text, topic=topic)
    rows = list(filled_down(rows, notes, ("event", "date", "game")))
    if "place 1" in fields:
        rows = [each for row in rows for each in _podium(row, notes)]
    chosen = DateOrder(choices.date_order) if choices.date_order else None
    reader = _Reader(today, settle_date_order(rows, chosen, notes), fields, choices, notes)
    ours = list(of_our_games(rows, choices, notes, must_be_rated=False))
    events: dict[tuple[str, date, str, str], list[Placed]] = {}
    for key, placed in read_each(ours, reader.read, notes) if ours or not rows else ():
        events.setdefault(key, []).append(placed)
    found = [
        PastEvent(*key, _headings(placed, notes), _ranked(placed, notes))
        for key, placed in events.items()
    ]
    if problems := [each for event in found for each in _problems(event)]:
        raise BadSheet(problems)
    return sorted(found, key=lambda event: event.day)


def _podium(row: Row, notes: Notes) -> Iterator[Row]:
    """A row of a roll of honour has a column for each place, and two names for a shared one."""
    number, cells = row
    names = [
        (rank, name)
        for rank in PLACES
        if (cell := given(cells.get(f"place {rank}"))) is not None
        for name in _names_in(written(cell))
    ]
    if len({rank for rank, _name in names}) < len(names):
        notes.say(_("two names in one cell share that place."), number)
    for rank, name in names or [(0, "")]:
        yield number, {**cells, "name": name, "rank": rank}


def _names_in(text: str) -> list[str]:
    """A comma parts whole names, but not "Marsh, Ida"."""
    parts = re.split(" ?[;/&] ?| (?:and|et) ", text)
    finer = [name.strip() for each in parts for name in each.split(",")]
    return finer if all(" " in each for each in finer) else parts


class _Reader:
    def __init__(
        self, today: date, order: DateOrder, fields: list[str], choices: Choices, notes: Notes
    ) -> None:
        self.today, self.order, self.choices, self.notes = today, order, choices, notes
        self.has_ranks, self.has_points = "rank" in fields, "points" in fields
        self.crosstable = [name for name in fields if name.startswith(RESULT)]

    def read(
        self, number: int, cells: Mapping[str, object]
    ) -> tuple[tuple[str, date, str, str], Placed]:
        if not any(cells.get(each) for each in ("name", "nom", "first name", "last name")):
            raise Skipped(_("there is no name."))
        name, game = read_name(cells), cells.get("game")
        if not isinstance(game, Game):
            raise Malformed(_("there is no game."))
        if not (when := cells.get("date", self.choices.day)):
            raise Malformed(_("there is no date."))
        title = read_text(cells.get("event", self.choices.event), _("event"), LONGEST_NAME)
        season = SEASON.fullmatch(written(when).removesuffix(".0"))
        if season and season[2] and int(season[2]) != (int(season[1]) + 1) % 100:
            season = None
        if season:
            title = title if season[1] in title else f"{title[: LONGEST_NAME - 12]} {season[0]}"
        day = self._end_of(season) if season else read_date(when, self.order)[0]
        if not day.year >= EARLIEST_YEAR or day > self.today:
            raise Malformed(_("{0} is in the future, or before {1}.").format(day, EARLIEST_YEAR))
        rank = cells.get("rank")
        if rank is not None and (given(rank) is None or squeeze(rank) in UNPLACED):
            raise Skipped(_("{0} is not a place.").format(quoted(rank)))
        own = tuple(written(cells.get(each, "")) for each in self.crosstable)
        if long := [each for each in own if len(each) > LONGEST_CELL]:
            raise Malformed(_("{0} is too long for a crosstable.").format(quoted(long[0])))
        place = (
            0
            if rank in (None, "=")
            else NAMED_PLACES.get(squeeze(rank)) or read_rank(rank, MAX_FIELD)
        )
        placed = Placed(number, name, place, self._points(cells, own), own)
        return (title, day, game.rules.key, game.variant.key), placed

    def _end_of(self, season: re.Match[str]) -> date:
        self.notes.say(_("An event that has only a year is dated at the end of it, or today."))
        year = int(season[1]) + bool(season[2])
        has_begun = int(season[1]) <= self.today.year
        return min(date(year, 12, 31), self.today) if has_begun else date(year, 12, 31)

    def _points(self, cells: Mapping[str, object], own: Sequence[str]) -> float | None:
        if (cell := given(cells.get("points"))) is not None:
            # As in 4.5/5.
            return read_number(with_halves(cell).partition("/")[0], _("score"), 0, 10**6)
        if self.has_points or self.has_ranks or not own:
            return None
        self.notes.say(_("With no total, the points are added up from the crosstable."))
        played = [each for each in own if each.strip(DIAGONAL)]
        if all(re.fullmatch("[01½]{2}", each) for each in played):
            # A double round robin's two games, side by side.
            return sum(map(_worth, "".join(played)))
        return sum(map(_worth, own))


def _worth(cell: str) -> float:
    """
    >>> [_worth(each) for each in ("1", "½", "X", "2-0", "1 0.5", "12w1", "=5", "L3", "+", "W")]
    [1.0, 0.5, 0, 2.0, 1.5, 1.0, 0.5, 0.0, 1.0, 1.0]
    """
    text = with_halves(cell.replace(" ½", " 0.5")).lower()
    if not text.strip(DIAGONAL):
        return 0
    if found := ROUND_CELL.fullmatch(text):
        text = found[1] or found[2]
    elif found := re.fullmatch(r"([0-9.]+) ?[-–:] ?[0-9.]+", text):
        text = found[1]
    if (share := SIGNS.get(text, read_flag(text))) is not None:
        return share
    return sum(read_number(each, _("score"), 0, 999) for each in text.split())


def _headings(placed: Sequence[Placed], notes: Notes) -> tuple[str, ...]:
    """A column that is headed with a player's name gets their number."""
    numbers = {squeeze(each.name): str(number) for number, each in enumerate(placed, start=1)}
    headings = (heading for heading, name in notes.columns if name.startswith(RESULT))
    return tuple(
        numbers.get(squeeze(each)) or (each if re.search("[0-9]", each) else str(at))[:LONGEST_CELL]
        for at, each in enumerate(headings, start=1)
    )


def _ranked(placed: list[Placed], notes: Notes) -> list[Placed]:
    if not any(each.rank for each in placed):
        notes.say(_("With no ranks, the places go by points, and equal points share a place."))
        ranks = ranks_of([each.points or 0 for each in placed])
        return [each._replace(rank=rank) for each, rank in zip(placed, ranks, strict=True)]
    ranked: list[Placed] = []
    for each in placed:
        if not each.rank and ranked:
            notes.say(_("with no rank, it shares the place above."), each.row)
        ranked.append(each._replace(rank=each.rank or (ranked[-1].rank if ranked else 0)))
    return ranked


def _problems(event: PastEvent) -> Iterator[str]:
    if len(event.placed) > MAX_FIELD:
        yield _("{0} has more than {1:,} players.").format(quoted(event.name), MAX_FIELD)
    times = Counter[str]()
    for each in event.placed:
        times[each.name.casefold()] += 1
        if times[each.name.casefold()] > 1:
            text = _("{0} is in {1} twice.").format(quoted(each.name), quoted(event.name))
            yield _("Row {0}: {1}").format(each.row, text)
        if not each.rank:
            yield _("Row {0}: {1}").format(each.row, _("there is no rank."))

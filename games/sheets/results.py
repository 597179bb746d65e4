"""A list of past results, one match or table to a row."""

import re
from collections.abc import Mapping
from datetime import datetime, time, tzinfo
from functools import lru_cache, partial
from typing import Any, NamedTuple

from games.rules.catalogue import all_variants
from games.rules.contract import STANDARD, Rules, Variant
from games.rules.errors import Malformed, quoted
from games.rules.matches import opponents_beaten, ranks_of
from games.rules.verdicts import MAX_SCORE
from games.rules.words import gettext as _
from games.rules.words import gettext_noop
from games.sheets.cells import (
    DateOrder,
    given,
    read_date,
    read_each,
    read_text,
    read_time,
    read_whole,
    settle_date_order,
)
from games.sheets.grids import Layout, read_rows, squeeze

MAX_RESULTS = 250_000
SEATS = range(1, 5)
NOON = time(12)
EARLIEST_YEAR = 1971
SPELLINGS = {
    "date": "date day played playedon playedat dateplayed datetime datum",
    "time": "time timeplayed",
    "game": "game gamename jeu spiel",
    "variant": "variant variation",
}
COLUMNS = {
    spelling: name for name, spellings in SPELLINGS.items() for spelling in spellings.split()
}
PER_SEAT = {
    "player": "player|name|p",
    "score": "score|points|legs|result|s",
    "rank": "rank|place|position",
}


def _column_for(heading: str) -> str | None:
    for name, words in PER_SEAT.items():
        found = re.fullmatch(rf"(?:{words})([1-9a-d])|(?:player|p)([1-9a-d])(?:{words})", heading)
        if found and len(heading) > 1 + (not heading[-1].isdigit()):
            return f"{name} {(found[1] or found[2]).translate(str.maketrans('abcd', '1234'))}"
    return COLUMNS.get(heading)


LAYOUT = Layout(
    _column_for,
    lambda found: found >= {"date", "game", "player 1", "player 2"},
    gettext_noop(
        "It needs Date, Game, Player 1, Score 1, Player 2 and Score 2, and may go on to Player 4."
    ),
    MAX_RESULTS,
)


class Entrant(NamedTuple):
    name: str
    game_points: float
    score: int | None


class ResultRow(NamedTuple):
    row: int
    played_at: datetime
    game: str
    variant: str
    entrants: tuple[Entrant, ...]


def read_results(
    content: bytes, zone: tzinfo, now: datetime, order: DateOrder | None = None
) -> list[ResultRow]:
    """A time is in `zone` unless it says otherwise, and a day with no time means noon."""
    rows = read_rows(content, LAYOUT)
    return read_each(rows, partial(_read, zone, now, settle_date_order(rows, order)))


def _read(
    zone: tzinfo, now: datetime, order: DateOrder, number: int, row: Mapping[str, object]
) -> ResultRow:
    cells = {name: cell for name, cell in row.items() if given(cell) is not None}
    for name in ("date", "game"):
        if name not in cells:
            raise Malformed(_("there is no {0}.").format(name))
    rules, variant = _game(str(cells["game"]), str(cells.get("variant", "")))
    day, at = read_date(cells["date"], order)
    if day.year < EARLIEST_YEAR or day > now.astimezone(zone).date():
        raise Malformed(_("{0} is in the future, or before {1}.").format(day, EARLIEST_YEAR))
    played_at = datetime.combine(day, read_time(cells["time"]) if "time" in cells else at or NOON)
    played_at = played_at.replace(tzinfo=played_at.tzinfo or zone, microsecond=0)
    if played_at.utcoffset() != played_at.replace(fold=1).utcoffset():
        raise Malformed(
            _(
                "the clocks skip or repeat {0:%H:%M} on {1}. Add its offset, as in {0:%H:%M%z}."
            ).format(played_at, day)
        )
    return ResultRow(number, played_at, rules.key, variant.key, _entrants(cells, rules, variant))


@lru_cache(maxsize=64)
def _game(title: str, named_variant: str) -> tuple[Rules[Any], Variant]:
    wanted = squeeze(title.replace("&", "and") + named_variant).replace("woolly", "wooly")
    for rules, variant in all_variants():
        endings = [variant.key, *([""] if variant.key == STANDARD else [])]
        if wanted in [squeeze(rules.key + ending) for ending in endings]:
            if not variant.rated:
                raise Malformed(_("{0} is not rated.").format(rules.full_title(variant.key)))
            return rules, variant
    known = "; ".join(rules.full_title(each.key) for rules, each in all_variants() if each.rated)
    raise Malformed(
        _("{0} is not one of: {1}.").format(quoted(f"{title} {named_variant}".strip()), known)
    )


def _entrants(
    cells: Mapping[str, object], rules: Rules[Any], variant: Variant
) -> tuple[Entrant, ...]:
    seats = [seat for seat in range(1, 10) if f"player {seat}" in cells]
    for seat in SEATS:
        if seat not in seats and (f"score {seat}" in cells or f"rank {seat}" in cells):
            raise Malformed(_("there is a score or rank for player {0}, but no name.").format(seat))
    if len(seats) not in variant.seat_counts:
        counts = " or ".join(map(str, variant.seat_counts))
        raise Malformed(
            _("{0} is for {1} players, and this has {2}.").format(rules.title, counts, len(seats))
        )
    names = [read_text(cells[f"player {seat}"], _("name")) for seat in seats]
    scores = _figures(cells, "score", seats, 0, MAX_SCORE)
    if rules.legs > 1:
        if not scores or sum(scores) != rules.legs:
            raise Malformed(
                _("the scores are legs won, so they must add up to {0}.").format(rules.legs)
            )
        return tuple(Entrant(name, won, None) for name, won in zip(names, scores, strict=True))
    ranks = _figures(cells, "rank", seats, 1, len(SEATS)) or ranks_of(scores)
    if not ranks:
        raise Malformed(_("there are no scores."))
    shown: list[int | None] = [*scores] or [None for _name in names]
    return tuple(map(Entrant, names, opponents_beaten(ranks), shown))


def _figures(
    cells: Mapping[str, object], kind: str, seats: list[int], least: int, most: int
) -> list[int]:
    """For every seat, or for none."""
    absent = [seat for seat in seats if f"{kind} {seat}" not in cells]
    if 0 < len(absent) < len(seats):
        raise Malformed(_("player {0} has no {1}.").format(absent[0], kind))
    return (
        [] if absent else [read_whole(cells[f"{kind} {seat}"], kind, least, most) for seat in seats]
    )

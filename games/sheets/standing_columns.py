"""The headings of final standings, of a crosstable and of a roll of honour."""

import re
from collections.abc import Sequence

from games.rules.words import gettext_noop
from games.sheets import members
from games.sheets.files import Cells, is_filled
from games.sheets.headings import MAX_HEADING_LENGTH, Columns, Layout, squeeze
from games.sheets.result_columns import LIKELY, SPELLINGS

MAX_PLACINGS = 10_000
PLACES = range(1, 5)
# Any number of columns can be this, and are then numbered.
RESULT = "crosstable"
NAMES = ("name", "nom", "first name", "last name")
OWN_SPELLINGS = {
    **{name: members.SPELLINGS[name] for name in NAMES},
    "name": f"{members.SPELLINGS['name']} {members.LIKELY['name']}",
    "event": "event eventname tournament competition cup trophy evenement tournoi epreuve",
    "date": f"{SPELLINGS['date']} year season annee saison jour",
    "game": f"{SPELLINGS['game']} {LIKELY['game']}",
    "variant": f"{SPELLINGS['variant']} {LIKELY['variant']}",
    "rank": f"{LIKELY['rank']} rk pl finalrank finalplace standing clt rg",
    "points": "points pts pt score total tot totalpoints totalscore",
    **{f"place {rank}": LIKELY[f"place {rank}"] for rank in PLACES},
    "place 1": f"{LIKELY['place 1']} winner winners champion vainqueur gagnant gold",
    "place 2": f"{LIKELY['place 2']} finalist finaliste silver",
}
COLUMNS = {spelling: name for name, each in OWN_SPELLINGS.items() for spelling in each.split()}
NUMBERED = re.compile(r"(?:r|rd|rnd|round|ronde|tour)?[0-9]{1,3}(?:rd)?")


def _column_for(heading: str) -> str | None:
    return COLUMNS.get(heading) or (RESULT if NUMBERED.fullmatch(heading) else None)


def _arrange(columns: Columns, headings: Cells, rows: Sequence[Cells]) -> Columns:
    columns = dict(sorted((_headed_by_players(headings, rows) | columns).items()))
    found = set(columns.values())
    is_roll = "place 1" in found and not found & set(NAMES)
    if RESULT in found and not is_roll:
        # "3.Rd" is a round here.
        columns |= {at: RESULT for at, name in columns.items() if name == "place 3"}
    unused = {"rank", "points", RESULT} if is_roll else {f"place {rank}" for rank in PLACES}
    return {
        at: f"{RESULT} {at}" if name.startswith(RESULT) else name
        for at, name in columns.items()
        if name not in unused
    }


def _headed_by_players(headings: Cells, rows: Sequence[Cells]) -> Columns:
    """A grid with the same names across the top as down its side."""
    across = {squeeze(str(e)[:MAX_HEADING_LENGTH]): at for at, e in enumerate(headings) if e}
    for side in range(3):
        cells = (row[side] for row in rows if side < len(row) and is_filled(row[side]))
        down = [squeeze(str(cell)[:MAX_HEADING_LENGTH]) for cell in cells]
        if len(down) > 1 and all(each in across and not each.isdigit() for each in down[:2]):
            first = across[down[0]]
            others = (at for key, at in across.items() if at >= first and key not in COLUMNS)
            return dict.fromkeys(others, RESULT) | {side: "name"}
    return {}


def _is_enough(found: set[str]) -> bool:
    has_figures = found & {"rank", "points"} or any(each.startswith(RESULT) for each in found)
    return "place 1" in found or bool(found & set(NAMES) and has_figures)


LAYOUT = Layout(
    _column_for,
    _is_enough,
    gettext_noop("It needs Name, with Rank, Points or a crosstable; or a Winner for each event."),
    MAX_PLACINGS,
    (
        *("event", "date", "game", "variant", "rank", "name", "first name", "last name", "points"),
        *(RESULT, *(f"place {rank}" for rank in PLACES)),
    ),
    # None of its headings is beyond doubt, so none comes ahead of another.
    Layout(lambda _heading: None, lambda _found: False, "", MAX_PLACINGS),
    _arrange,
)

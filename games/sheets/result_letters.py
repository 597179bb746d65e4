"""Results of one character, whose meaning shows only in their whole column.

D is a draw beside W and L, but a defeat beside V and N.
"""

from collections.abc import Mapping, Set

from games.rules.words import gettext as _
from games.sheets.cells import written
from games.sheets.grids import Row, squeeze
from games.sheets.notes import Notes

FRENCH = {"v": "win", "g": "win", "d": "loss", "p": "loss", "n": "draw"}
FRENCH_FLAGS = {"o": "win", "n": "loss"}
COLOURS = {"b": "white", "n": "black"}
POOLS = {"1": "1-0", "x": "draw", "n": "draw", "2": "0-1"}
LEGS_WON = {"0": "0-2", "1": "1-1", "2": "2-0"}


def spelt_out(rows: list[Row], notes: Notes) -> list[Row]:
    fields = {name for _heading, name in notes.columns}
    for heading, name in notes.columns:
        if not name.startswith(("result", "win")) or name == "winner score":
            continue
        said = {written(cells[name]).lower() for _number, cells in rows if name in cells}
        short = {each for each in said if len(each) == 1}
        is_of_two = name == "result" and bool(fields & {"player 2", "opponent"})
        if meanings := _meanings(short, squeeze(heading), is_of_two):
            used = sorted(short & meanings.keys())
            key = ", ".join(f"{each.upper()} = {meanings[each]}" for each in used)
            notes.say(_("Under {0}: {1}.").format(heading, key))
            rows = [(number, _with(cells, name, meanings)) for number, cells in rows]
    return rows


def _meanings(said: Set[str], heading: str, is_of_two: bool) -> Mapping[str, str]:
    if not said:
        return {}
    if is_of_two and (heading in ("legs", "legswon", "manches") or said >= {"0", "2"}):
        return LEGS_WON if said <= LEGS_WON.keys() else {}
    if is_of_two and said <= POOLS.keys() and said & {"x", "n"} and said & {"1", "2"}:
        return POOLS
    if "o" in said:
        return FRENCH_FLAGS
    if said <= COLOURS.keys() and "b" in said and heading in ("resultat", "gagnant", "vainqueur"):
        return COLOURS
    is_french = said & {"v", "g", "p"} or said >= {"n", "d"} or heading == "resultat"
    return FRENCH if is_french and said & FRENCH.keys() and not said & {"w", "l"} else {}


def _with(
    cells: Mapping[str, object], name: str, meanings: Mapping[str, str]
) -> Mapping[str, object]:
    meaning = meanings.get(written(cells.get(name, "")).lower())
    return {**cells, name: meaning} if meaning else cells

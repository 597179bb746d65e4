"""Brings each shape of a list of results to one: a row for a match, with numbered players."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from games.rules.words import gettext as _
from games.sheets.cells import given, with_halves, written
from games.sheets.grids import Row, squeeze
from games.sheets.notes import Notes
from games.sheets.result_columns import GROUPS, OF_ONE_PLAYER, SEATS
from games.sheets.score_cells import BETWEEN_NAMES, read_flag
from games.sheets.titles import game_called

WHEN_AND_WHAT = ("date", "time", "game", "variant")
WINNER_AND_LOSER = {
    "winner": "player 1",
    "loser": "player 2",
    "winner score": "score 1",
    "loser score": "score 2",
}
PLAYER_AND_OPPONENT = {
    "player": "player 1",
    "opponent": "player 2",
    "score": "score 1",
    "opponent score": "score 2",
}


def as_matches(rows: list[Row], fields: set[str], game: str, notes: Notes) -> list[Row]:
    """`game` is that of rows that name none."""
    if "place 1" in fields:
        return [(number, _in_finishing_order(cells)) for number, cells in rows]
    if "loser" in fields:
        are_many = any(name == "loser" and squeeze(e).endswith("s") for e, name in notes.columns)
        return [(number, _won_and_lost(cells, are_many)) for number, cells in rows]
    if "opponent" in fields:
        names = PLAYER_AND_OPPONENT | ({} if "result" in fields else {"win": "result"})
        return _once_each([(n, _renamed(cells, names)) for n, cells in rows], notes)
    if "players" in fields:
        return [(number, _listed(cells)) for number, cells in rows]
    if "player" in fields:
        return _gathered(rows, fields, game, notes)
    if any(name.startswith("username") for name in fields):
        return [(number, _by_any_name(cells)) for number, cells in rows]
    return rows


def filled_down(
    rows: Iterable[Row], notes: Notes, names: Sequence[str] = ("date", "game")
) -> Iterator[Row]:
    above: dict[str, object] = {}
    for number, cells in rows:
        if taken := {name: cell for name, cell in above.items() if name not in cells}:
            notes.say(_("an empty date, game or event is read as the one above."), number)
        above |= {name: cells[name] for name in names if name in cells}
        yield number, {**cells, **taken}


def _renamed(cells: Mapping[str, object], names: Mapping[str, str]) -> dict[str, object]:
    return {names.get(name, name): cell for name, cell in cells.items()}


def _won_and_lost(cells: Mapping[str, object], are_many: bool) -> dict[str, object]:
    """A comma parts names only under "Losers", since "Marsh, Ida" is one."""
    between = BETWEEN_NAMES if are_many else re.compile(" ?[;&] ?| (?:and|et) ")
    won, lost = (between.split(written(cells.get(side, ""))) for side in ("winner", "loser"))
    if len(won) == len(lost) == 1:
        return _renamed(cells, WINNER_AND_LOSER) | {"first won": True}
    return _listed({**cells, "players": ";".join(won + lost), "winner": " & ".join(won)})


def _in_finishing_order(cells: Mapping[str, object]) -> dict[str, object]:
    ranks = {f"rank {n}": n for n in SEATS if given(cells.get(f"place {n}")) is not None}
    return _renamed(cells, {f"place {n}": f"player {n}" for n in SEATS}) | ranks


def _by_any_name(cells: Mapping[str, object]) -> dict[str, object]:
    """BoardGameGeek leaves the name empty for some who have an account."""
    usernames = {
        name.replace("username", "player"): cell
        for name, cell in cells.items()
        if name.startswith("username")
    }
    return usernames | dict(cells)


def _listed(cells: Mapping[str, object]) -> dict[str, object]:
    text = written(cells.get("players", ""))
    # With semicolons between them, a comma is part of a name.
    names = filter(None, re.split(" ?; ?", text) if ";" in text else BETWEEN_NAMES.split(text))
    return {**cells, **{f"player {seat}": name for seat, name in enumerate(names, start=1)}}


def _once_each(rows: list[Row], notes: Notes) -> list[Row]:
    """A list that has every match from both sides has each of them twice."""

    def key(cells: Mapping[str, object], seats: str) -> tuple[object, ...]:
        names = (squeeze(cells.get(f"player {seat}", "")) for seat in seats)
        share = _share_of_first(cells)
        own = share if share is None or seats == "12" else 1 - share
        return *map(cells.get, WHEN_AND_WHAT), *names, own

    sides = Counter(key(cells, "12") for _number, cells in rows)
    mirrored = sum(bool(sides[key(cells, "21")]) for _number, cells in rows)
    if mirrored * 2 <= len(rows):
        return rows
    kept, awaited = [], Counter[tuple[object, ...]]()
    for number, cells in rows:
        if awaited[key(cells, "12")]:
            awaited[key(cells, "12")] -= 1
            notes.skip(_("it is an earlier row’s match, from the opponent’s side."), number)
        else:
            awaited[key(cells, "21")] += 1
            kept.append((number, cells))
    return kept


def _share_of_first(cells: Mapping[str, object]) -> float | None:
    said = cells.get("result") or f"{cells.get('score 1')}-{cells.get('score 2')}"
    if len(figures := re.findall(r"[0-9]+(?:\.5)?", with_halves(said))) == 2:
        own, theirs = map(float, figures)
        return 0.5 if own == theirs else float(own > theirs)
    return read_flag(cells.get("result", ""))


def _gathered(rows: Sequence[Row], fields: set[str], game: str, notes: Notes) -> list[Row]:
    """From one row for each player."""
    ids = [cells.get("match") for _number, cells in rows]
    if "match" in fields and 1 < len(ids) == len(set(ids)) and None not in ids:
        notes.say(_("The match column has another number on every row, so it is not used."))
        fields = fields - {"match"}
    shared = [name for name in (*WHEN_AND_WHAT, *GROUPS) if name in fields]
    is_merged = any(cells.keys().isdisjoint(shared) for _number, cells in rows)
    keyed: list[tuple[tuple[object, ...], Row]] = []
    above: dict[str, object] = {}
    block = 0
    for number, cells in rows:
        # A row with none of them goes on from the one above, as under cells that are merged.
        if own := {name: cells[name] for name in shared if name in cells}:
            above, block = own, block + is_merged
        key = (block, *(_label(above.get(name, "")) for name in shared))
        keyed.append((key, (number, {**above, **cells})))
    if fields & {"match", "table"}:
        tables: dict[object, list[Row]] = {}
        for key, row in keyed:
            tables.setdefault(key, []).append(row)
        return [
            _as_one(each, notes) for table in tables.values() for each in _split(table, False, game)
        ]
    notes.say(
        _(
            "With no column for the match or table, a match is the rows that stand together, "
            "up to an empty row, a name that comes again or a new first place."
        )
    )
    runs = ([row for _key, row in run] for _key, run in groupby(keyed, key=lambda each: each[0]))
    return [_as_one(each, notes) for run in runs for each in _split(run, True, game)]


def _label(cell: object) -> str:
    return unicodedata.normalize("NFKC", written(cell)).casefold().removesuffix(".0")


def _split(rows: list[Row], is_unmarked: bool, usual_game: str) -> Iterator[list[Row]]:
    game = game_called(str(rows[0][1].get("game", usual_game)))
    is_for_two = game and max(game.variant.seat_counts) == 2
    table: list[Row] = []
    names: set[str] = set()
    for number, cells in rows:
        name = squeeze(cells.get("player", ""))
        is_whole = name in names or (is_for_two and len(table) == 2)
        if table and (is_whole or (is_unmarked and _begins_anew(table, number, cells))):
            yield table
            table, names = [], set()
        table.append((number, cells))
        names.add(name)
    yield table


def _begins_anew(table: list[Row], number: int, cells: Mapping[str, object]) -> bool:
    ranks = [written(each.get("rank")) for _number, each in table[: len(SEATS)]]
    is_first_again = written(cells.get("rank")) == "1" == ranks[0] != ranks[-1]
    return number > table[-1][0] + 1 or is_first_again


def _as_one(table: list[Row], notes: Notes) -> Row:
    results = {written(cells.get("result")) for _number, cells in table}
    are_places = "1" in results and "2" in results and results <= {*"1234"[: len(table)]}
    if are_places:
        notes.say(_("the results are read as places."), table[0][0])
    match = {name: cell for name, cell in table[0][1].items() if name != "result"}
    for seat, (_number, cells) in enumerate(table, start=1):
        own = {name: cells[name] for name in ("player", *OF_ONE_PLAYER) if name in cells}
        if "result" in cells:
            own.setdefault(
                "rank" if are_places else "win" if "score" in own else "score", cells["result"]
            )
        if "winner" in cells and read_flag(cells["winner"]) is not None:
            own["win"] = cells["winner"]
            match.pop("winner", None)
        match |= {f"{name} {seat}": cell for name, cell in own.items()}
        match |= {"overflow": True} if "overflow" in cells else {}
    return table[0][0], match

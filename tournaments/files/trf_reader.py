"""Reads a TRF, and refuses one that is broken or contradicts itself, naming the line."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from games.rules.errors import Refused, quoted
from games.rules.text import decode
from games.rules.words import gettext as _
from tournaments.files.trf import (
    FIRST_ROUND,
    NAME,
    NUMBER,
    POINTS,
    RATING,
    ROUND_WIDTH,
    Player,
    Report,
)
from tournaments.pairing.situation import System
from tournaments.standings.cards import Card, Kind, Line

MAX_BYTES = 2_000_000
MAX_PLAYERS = 2000
MAX_ROUNDS = 120

AGAINST_AN_OPPONENT = {
    **dict.fromkeys("1W", (Kind.PLAYED, 1.0)),
    **dict.fromkeys("=D½", (Kind.PLAYED, 0.5)),
    **dict.fromkeys("0L", (Kind.PLAYED, 0.0)),
    "+": (Kind.FORFEIT_WIN, 1.0),
    "-": (Kind.FORFEIT_LOSS, 0.0),
    "": (Kind.IN_PLAY, 0.0),
}
WITHOUT_ONE = {
    **dict.fromkeys("U+1", (Kind.BYE, 1.0)),
    "F": (Kind.REQUESTED, 1.0),
    **dict.fromkeys("H=½", (Kind.REQUESTED, 0.5)),
    "Z": (Kind.REQUESTED, 0.0),
    **dict.fromkeys(("-", "0", ""), (Kind.ABSENT, 0.0)),
}
USUAL_POINTS = {"W": 1, "WW": 1, "BW": 1, "D": 0.5, "WD": 0.5, "BD": 0.5, "L": 0, "WL": 0, "BL": 0}
ROUND = re.compile(r" *([0-9]*) (?:([wb-]) | {2})(.?) *", re.IGNORECASE)


class BadTrf(Refused):
    code = "bad-trf"

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"Line {line}: {cause}")


@dataclass
class Row:
    line: int
    number: int
    name: str
    rating: int | None
    points: float | None
    rounds: list[Line]


def read_trf(content: bytes) -> Report:
    if len(content) > MAX_BYTES:
        raise Refused(_("A TRF can be at most {0:,} bytes, and this is larger.").format(MAX_BYTES))
    rows: dict[int, Row] = {}
    headings: dict[str, list[tuple[int, str]]] = {}
    # Rounds that read alike share one object. With one each, a large file's 180,000 would make
    # every pass of the garbage collector stop the site for a fifth of a second.
    known: dict[str, Line] = {}
    for line, text in enumerate(re.split(r"\r\n|\r|\n", decode(content)), start=1):
        text = text.replace("\xa0", " ").strip()
        if not text.startswith("001"):
            headings.setdefault(text[:3].upper(), []).append((line, text[3:].strip()))
            continue
        row = _read_row(line, text, known)
        if row.number in rows:
            raise BadTrf(
                line, _("number {0} is also on line {1}.").format(row.number, rows[row.number].line)
            )
        if len(rows) == MAX_PLAYERS:
            raise BadTrf(
                line, _("a tournament can have at most {0:,} players.").format(MAX_PLAYERS)
            )
        rows[row.number] = row
    if len(rows) < 2:
        raise Refused(
            _("This is not a tournament's TRF: it needs two or more lines that begin 001.")
        )
    return _assemble(dict(sorted(rows.items())), headings)


def _read_row(line: int, text: str, known: dict[str, Line]) -> Row:
    if "\t" in text:
        raise BadTrf(line, _("it has a tab, but a TRF's columns are lined up with spaces."))
    # Some programs pad a name by its bytes, which pulls the columns after it to the left.
    shift = next(
        (n for n in range(34) if re.match(r"\d[.,]\d( |$)", text[POINTS.stop - 3 - n :])), 0
    )
    text = text[: NAME.stop - shift] + " " * shift + text[NAME.stop - shift :]
    number, name, rating = (text[part].strip() for part in (NUMBER, NAME, RATING))
    points = text[POINTS].strip().replace(",", ".")
    if not re.fullmatch(r"[0-9]+", number) or int(number) == 0 or text[NUMBER.stop :][:1] != " ":
        raise BadTrf(
            line, _("columns 5 to 8 must hold the starting number, not {0}.").format(quoted(number))
        )
    if not any(character.isalnum() for character in name) or not name.isprintable():
        raise BadTrf(line, _("columns 15 to 47 must hold a name, not {0}.").format(quoted(name)))
    if not re.fullmatch(r"[0-9]*", rating):
        raise BadTrf(
            line, _("columns 49 to 52 must hold a rating, not {0}.").format(quoted(rating))
        )
    if not re.fullmatch(r"([0-9]+(\.[0-9]+)?)?", points):
        raise BadTrf(
            line, _("columns 81 to 84 must hold the points, not {0}.").format(quoted(points))
        )
    starts = range(FIRST_ROUND, len(text), ROUND_WIDTH)
    if len(starts) > MAX_ROUNDS:
        raise BadTrf(line, _("a tournament can have at most {0} rounds.").format(MAX_ROUNDS))
    rounds = []
    for index, start in enumerate(starts, start=1):
        if (cell := text[start : start + ROUND_WIDTH]) not in known:
            known[cell] = _read_round(line, index, cell)
        rounds.append(known[cell])
    return Row(
        line, int(number), name, int(rating or 0) or None, float(points) if points else None, rounds
    )


def _read_round(line: int, index: int, text: str) -> Line:
    found = ROUND.fullmatch(text.ljust(ROUND_WIDTH))
    opponent = int(found[1] or 0) if found else 0
    meanings = AGAINST_AN_OPPONENT if opponent else WITHOUT_ONE
    if not found or (code := found[3].strip().upper()) not in meanings:
        raise BadTrf(
            line,
            _("round {0} is {1}, not a result like '12 w 1'.").format(index, quoted(text.strip())),
        )
    kind, share = meanings[code]
    seat = {"w": 1, "b": 2}.get((found[2] or "").lower()) if opponent else None
    return Line(kind, share, 0, (opponent,) if opponent else (), seat, share)


def _assemble(rows: dict[int, Row], headings: dict[str, list[tuple[int, str]]]) -> Report:
    bye_share, system = _bye_share(headings), _system(headings)
    paired = max(
        (i for row in rows.values() for i, each in enumerate(row.rounds, 1) if each.opponents),
        default=0,
    )
    bye = Line(Kind.BYE, bye_share, share=bye_share)
    for row in rows.values():
        row.rounds += [Line(Kind.ABSENT)] * (paired - len(row.rounds))
        row.rounds = [bye if each.kind is Kind.BYE else each for each in row.rounds]
    requests = {}
    for row in rows.values():
        for index, each in enumerate(row.rounds, start=1):
            if each.opponents:
                _check_meeting(row, index, rows, is_latest=index == paired)
            elif index > paired and each.kind is not Kind.ABSENT:
                requests[row.number, index] = each.share
    for row in rows.values():
        _check_points(row, paired)
    for line, text in headings.get("XXZ", []):
        for word in text.split():
            if not re.fullmatch("[0-9]{1,4}", word) or int(word) not in rows:
                raise BadTrf(
                    line, _("{0} is to sit out, but is no player's number.").format(quoted(word))
                )
            requests[int(word), paired + 1] = 0.0
    players = (
        Player(row.name, row.rating, Card(row.number, tuple(row.rounds[:paired])))
        for row in rows.values()
    )
    name = headings.get("012", [(0, "")])[0][1]
    planned = _rounds_planned(headings, paired)
    return Report(name, system, tuple(players), planned, bye_share, _started(headings), requests)


def _check_meeting(row: Row, index: int, rows: dict[int, Row], is_latest: bool) -> None:
    own = row.rounds[index - 1]
    opponent = rows.get(own.opponents[0])
    start = _("in round {0}, number {1} plays {2}").format(index, row.number, own.opponents[0])
    if opponent is None or opponent is row:
        raise BadTrf(row.line, _("{0}, who is not another player in the file.").format(start))
    theirs = opponent.rounds[index - 1]
    if theirs.opponents != (row.number,):
        raise BadTrf(row.line, _("{0}, but line {1} does not say so.").format(start, opponent.line))
    if own.seat == theirs.seat and own.seat is not None:
        raise BadTrf(
            row.line, _("{0}, and line {1} has the same colour.").format(start, opponent.line)
        )
    kinds = {own.kind, theirs.kind}
    if kinds == {Kind.IN_PLAY} and not is_latest:
        raise BadTrf(row.line, _("{0}, with no result, yet later rounds are paired.").format(start))
    agrees = kinds in ({Kind.IN_PLAY}, {Kind.FORFEIT_LOSS}, {Kind.FORFEIT_LOSS, Kind.FORFEIT_WIN})
    if not agrees and (kinds != {Kind.PLAYED} or own.share + theirs.share != 1):
        raise BadTrf(
            row.line,
            _("{0}, but line {1} gives a result that disagrees.").format(start, opponent.line),
        )


def _check_points(row: Row, paired: int) -> None:
    # Programs differ on whether a bye that is still to come is counted.
    totals = [sum(each.points for each in rounds) for rounds in (row.rounds[:paired], row.rounds)]
    if row.points is not None and row.points not in totals:
        raise BadTrf(
            row.line,
            _("the points are {0:g}, but the results add up to {1:g}.").format(
                row.points, totals[0]
            ),
        )


def _bye_share(headings: dict[str, list[tuple[int, str]]]) -> float:
    share = 1.0
    for line, text in [*headings.get("XXS", []), *headings.get("162", [])]:
        for name, value in re.findall(r"([A-Z]+)[= ]+([0-9]{1,3}(?:\.[0-9]+)?)", text.upper()):
            if name in ("PAB", "P") and float(value) in (0, 0.5, 1):
                share = float(value)
            elif name in ("PAB", "P") or USUAL_POINTS.get(name, float(value)) != float(value):
                raise BadTrf(
                    line,
                    _("{0} is worth {1}, but only 1, ½ and 0 can be scored.").format(name, value),
                )
    return share


def _system(headings: dict[str, list[tuple[int, str]]]) -> System:
    described = " ".join(text for code in ("092", "192") for _line, text in headings.get(code, []))
    if not re.search(r"robin|berger", described, re.IGNORECASE):
        return System.SWISS
    return System.DOUBLE_ROUND_ROBIN if "double" in described.lower() else System.ROUND_ROBIN


def _rounds_planned(headings: dict[str, list[tuple[int, str]]], paired: int) -> int | None:
    for line, text in [*headings.get("XXR", []), *headings.get("142", [])]:
        if text and not (
            re.fullmatch("[0-9]{1,3}", text) and max(paired, 1) <= int(text) <= MAX_ROUNDS
        ):
            raise BadTrf(
                line,
                _("there must be {0} to {1} rounds, not {2}.").format(
                    max(paired, 1), MAX_ROUNDS, quoted(text)
                ),
            )
        if text:
            return int(text)
    return None


def _started(headings: dict[str, list[tuple[int, str]]]) -> date | None:
    """Only with the year first. Any other order is ambiguous, and the date is only a label."""
    for _line, text in headings.get("042", []):
        if found := re.fullmatch(r"((?:19|20)[0-9]{2})[/.-]([0-9]{1,2})[/.-]([0-9]{1,2})", text):
            with suppress(ValueError):
                return date(*map(int, found.groups()))
    return None

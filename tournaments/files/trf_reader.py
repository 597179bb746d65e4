"""Reads a TRF, and refuses one that is broken or contradicts itself, naming the line."""

import re
from dataclasses import dataclass

from games.rules.errors import Refused, quoted
from games.rules.text import decode
from games.rules.words import gettext as _
from tournaments.files import trf_headings
from tournaments.files.bracket import find_draw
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
from tournaments.files.trf_headings import MAX_ROUNDS, USUAL_POINTS, BadTrf, Headings
from tournaments.files.trf_teams import with_teams
from tournaments.formats.catalogue import FORMATS
from tournaments.pairing.situation import System
from tournaments.standings.cards import Card, Kind, Line

__all__ = ["MAX_BYTES", "MAX_PLAYERS", "MAX_ROUNDS", "USUAL_POINTS", "BadTrf", "read_trf"]

MAX_BYTES = 2_000_000
MAX_PLAYERS = 2000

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
ROUND = re.compile(r" *([0-9]*) (?:([wb-]) | {2})(.?) *", re.IGNORECASE)


@dataclass
class Row:
    line: int
    number: int
    name: str
    rating: int | None
    points: float | None
    rounds: list[Line]


def read_trf(content: bytes, system: System | None = None) -> Report:
    """With `system`, as that format whatever the file says."""
    if len(content) > MAX_BYTES:
        raise Refused(_("A TRF can be at most {0:,} bytes, and this is larger.").format(MAX_BYTES))
    rows: dict[int, Row] = {}
    headings: Headings = {}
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
    report = _assemble(
        dict(sorted(rows.items())), headings, system or trf_headings.system(headings)
    )
    return with_teams(report, headings)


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


def _assemble(rows: dict[int, Row], headings: Headings, system: System) -> Report:
    win, bye_share = trf_headings.scoring(headings)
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
        _check_points(row, paired, win)
    for line, text in headings.get("XXZ", []):
        for word in text.split():
            if not re.fullmatch("[0-9]{1,4}", word) or int(word) not in rows:
                raise BadTrf(
                    line, _("{0} is to sit out, but is no player's number.").format(quoted(word))
                )
            requests[int(word), paired + 1] = 0.0
    if FORMATS[system].cycles:
        _name_rounds_off(rows, paired)
    cards = {number: Card(number, tuple(row.rounds[:paired])) for number, row in rows.items()}
    tiebreaks, remarks = trf_headings.tiebreaks(headings)
    draw = find_draw(cards) if FORMATS[system].is_bracket else None
    if FORMATS[system].is_bracket and draw is None:
        system = System.SWISS
        remarks.append(
            _("The file says knockout, but its rounds fit no bracket. It is kept as a Swiss.")
        )
    return Report(
        headings.get("012", [(0, "")])[0][1],
        system,
        tuple(Player(row.name, row.rating, cards[number]) for number, row in rows.items()),
        trf_headings.rounds_planned(headings, paired),
        bye_share,
        trf_headings.started(headings),
        requests,
        win,
        tiebreaks,
        draw,
        tuple(remarks),
    )


def _name_rounds_off(rows: dict[int, Row], paired: int) -> None:
    """A TRF writes them as any other round that was missed."""
    for index in range(paired):
        resting = [row for row in rows.values() if not row.rounds[index].opponents]
        if len(resting) == 1 and not resting[0].rounds[index].share:
            resting[0].rounds[index] = Line(Kind.REST)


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


def _check_points(row: Row, paired: int, win: float) -> None:
    # Programs differ on whether a bye that is still to come is counted.
    totals = [
        win * sum(each.points for each in rounds) for rounds in (row.rounds[:paired], row.rounds)
    ]
    if row.points is not None and row.points not in totals:
        raise BadTrf(
            row.line,
            _("the points are {0:g}, but the results add up to {1:g}.").format(
                row.points, totals[0]
            ),
        )

"""The line of a TRF that holds one player and their rounds."""

import re
from dataclasses import dataclass

from games.rules.errors import quoted
from games.rules.words import gettext as _
from tournaments.files.trf import FIRST_ROUND, NAME, NUMBER, POINTS, RATING, ROUND_WIDTH
from tournaments.files.trf_headings import MAX_ROUNDS, BadTrf
from tournaments.standings.cards import Kind, Line

AGAINST_AN_OPPONENT = {
    **dict.fromkeys("1W", (Kind.PLAYED, 1.0)),
    **dict.fromkeys("=D½", (Kind.PLAYED, 0.5)),
    **dict.fromkeys("0L", (Kind.PLAYED, 0.0)),
    "+": (Kind.FORFEIT_WIN, 1.0),
    "-": (Kind.FORFEIT_LOSS, 0.0),
    **dict.fromkeys(("", "*", "Z"), (Kind.IN_PLAY, 0.0)),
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
    # A sex, title, federation, FIDE number or date of birth, none of which is kept.
    has_details: bool = False


def read_row(line: int, text: str, known: dict[str, Line]) -> Row:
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
    details = text[NUMBER.stop : NAME.start] + text[RATING.stop : POINTS.start]
    total = float(points) if points else None
    return Row(
        line, int(number), name, int(rating or 0) or None, total, rounds, bool(details.strip())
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

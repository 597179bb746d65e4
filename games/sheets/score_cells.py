"""A result as one cell says it: `2-0`, `½-½`, `W`, a name, or the date that `1-1` has become."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, time, timedelta

from games.rules.errors import Malformed, quoted
from games.rules.words import gettext as _
from games.sheets.cells import (
    DATE_WORDS,
    NO,
    YES,
    DateOrder,
    read_date,
    with_halves,
    written,
)
from games.sheets.grids import squeeze
from games.sheets.problems import Question, Skipped

WINS = (*YES, "w", "win", "won", "wins", "winner", "v", "victoire", "gagne", "gagnant", "vrai")
LOSSES = (*NO, "l", "loss", "lost", "lose", "loser", "defaite", "perdu", "perdant", "faux")
DRAWS = (
    "d",
    "t",
    "draw",
    "drawn",
    "drew",
    "tie",
    "tied",
    "level",
    "split",
    "shared",
    "scoredraw",
    "nul",
    "nulle",
    "matchnul",
    "egalite",
)
SHARES = dict.fromkeys(WINS, 1.0) | dict.fromkeys(LOSSES, 0.0) | dict.fromkeys(DRAWS, 0.5)
SIDES = {
    **dict.fromkeys(("white", "blanc", "blancs", "home", "shepherds", "bergers"), 0),
    **dict.fromkeys(("black", "noir", "noirs", "away", "wolf", "loup"), 1),
}
SEAT = re.compile(r"(?:player|joueur|p|j)?([1-4a-d])")
BETWEEN_NAMES = re.compile(r" ?[,;/&+|] ?| (?:and|et|vs?\.?|[-–]) ")
BETWEEN_FIGURES = re.compile(r" ?(?:[-–—−‑:/,;x]|to|à) ?| ")
FIGURE = re.compile(r"[0-9]{1,4}(?:\.[05]0?)?|\.5")
# As in "W 2-0", where the figures say it all.
LETTER_FIRST = re.compile(r"^(?:[wldvn]|won|lost|win|loss|draw) (?=[0-9])")
FORFEIT = re.compile(
    r"[-+−–] ?[-–:/]? ?[-+−–]|\+|[01]?f ?[-–:] ?[01]?f?|[01] ?[-–:] ?[01]?f"
    r"|(?:[0-2] ?[-–:] ?[0-2] ?)?\(?(?:ff?|w/?o|w\.o\.|forfeit|forfait|walkover|default|bye)\)?"
)
UNPLAYED = ("", "tbd", "tba", "postponed", "reporte", "cancelled", "annule", "void", "adjourned")
NAMED_MONTH = re.compile(r"([0-9]{1,2})[-. ]+([^\W\d]+)\.?|([^\W\d]+)[-. ]+([0-9]{1,2})")
WHOLE_DATE = re.compile(r"[0-9]{1,4}[-./](?:[0-9]{1,2}|[^\W\d]+)[-./][0-9]{2,4}(?: 00:00(:00)?)?")

Say = Callable[[str], None]


def read_flag(cell: object) -> float | None:
    """One player's share of a win, or None if the cell does not give one.

    >>> [read_flag(each) for each in ("W", "Défaite", "½", "=", True, 0.0, "✓", "Ann")]
    [1.0, 0.0, 0.5, 0.5, 1.0, 0.0, 1.0, None]
    """
    text = with_halves(cell).removesuffix(".0")
    signs = {"0.5": 0.5, "=": 0.5, "✓": 1.0, "✔": 1.0, "🏆": 1.0}
    return signs.get(text, SHARES.get(squeeze(text)) if text.replace(" ", "").isalnum() else None)


def require_played(cell: object) -> None:
    text = written(cell).lower()
    if FORFEIT.fullmatch(text):
        raise Skipped(_("a forfeit is not rated."))
    if squeeze(text) in UNPLAYED and read_flag(text) is None:
        raise Skipped(_("it has no result."))


def read_figures(cell: object, players: int, order: str, years: range, say: Say) -> list[float]:
    """One for each player, or none if the cell is not of that kind.

    `years` are those in which it could have been typed.
    """
    if players == 2 and (undone := _from_date(cell, order, years) or _from_time(cell)):
        say(_("a score that a spreadsheet made a date or a time is read back from that."))
        return list(undone)
    parts = BETWEEN_FIGURES.split(LETTER_FIRST.sub("", with_halves(cell).lower().strip("'\"=()")))
    is_figures = len(parts) == players and all(map(FIGURE.fullmatch, parts))
    return [float(each) for each in parts] if is_figures else []


def read_winners(cell: object, names: Sequence[str], by_number: bool) -> set[int]:
    """Their places in `names`: all of them for a draw, and none if the cell does not say."""
    if found := _called(written(cell), names):
        return found
    key = re.sub("(?:wins?|won|gagnent|gagne)$", "", squeeze(with_halves(cell)))
    if key in SIDES:
        return {SIDES[key]}
    share = read_flag(cell)
    if (seat := SEAT.fullmatch(key)) and (by_number or not key.isdigit()):
        at = "1234abcd".index(seat[1]) % 4
        if at < len(names) and (share != 0.5 or key != "d"):
            return {at}
    if share == 0.5 or (by_number and key == "x"):
        return set(range(len(names)))
    if share is not None and not by_number and len(names) == 2 and key != "x":
        return {0 if share else 1}
    parts = [_called(each, names) for each in BETWEEN_NAMES.split(written(cell))]
    return set.union(*parts) if all(parts) else set()


def _called(text: str, names: Sequence[str]) -> set[int]:
    """The one whose name it is, or else the only one whose name has all its words."""
    found = {at for at, name in enumerate(names) if squeeze(name) == squeeze(text)}
    words = set(map(squeeze, text.split())) - {"wins", "won", "gagne"}
    if not found and len(text) > 1 and words:
        found = {at for at, name in enumerate(names) if words <= set(map(squeeze, name.split()))}
    return found if len(found) == 1 else set()


def _from_time(cell: object) -> tuple[int, int] | None:
    """As `2:0` becomes."""
    if isinstance(cell, time):
        return cell.hour, cell.minute
    if isinstance(cell, timedelta):
        return divmod(int(cell.total_seconds()) // 60, 60)
    found = re.fullmatch("([0-9]{1,2}):([0-9]{2}):00", str(cell))
    return (int(found[1]), int(found[2])) if found else None


def _from_date(cell: object, order: str, years: range) -> tuple[int, int] | None:
    text = written(cell.date() if isinstance(cell, datetime) else cell)
    found = NAMED_MONTH.fullmatch(text)
    month: int = (found and DATE_WORDS.month(found[2] or found[3])) or 0
    if not (month or WHOLE_DATE.fullmatch(text) or re.fullmatch("[3-5][0-9]{4}", text)):
        return None
    if not order:
        said = _(
            "a spreadsheet has turned the score into the date {0}. Was 14-9 typed to give the "
            "14th of September, with the day first, or 9-14, with the month first?"
        )
        raise Question(said.format(quoted(text)), topic="score_order")
    if found and found[3]:
        return month, int(found[4])
    if found and month:
        day = int(found[1])
    else:
        try:
            whole = read_date(text, DateOrder(order))[0]
        except Malformed:
            return None
        day, month = whole.day, whole.month
        # 2-0 is no day of any month, so it was taken for February 2000.
        if day == 1 and (whole.year == 2000 or whole.year not in years):
            return month, whole.year % 100
    return (day, month) if order == DateOrder.DAY_FIRST else (month, day)

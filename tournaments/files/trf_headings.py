"""The lines of a TRF that are about the event, and not about one player."""

import re

from games.rules.errors import Refused, quoted
from games.rules.words import gettext as _
from tournaments.files.trf import FIDE_TIEBREAKS
from tournaments.pairing.situation import System

# By code: each such line's number, and its text.
Headings = dict[str, list[tuple[int, str]]]

MAX_ROUNDS = 120
MOST_TIEBREAKS = 5
USUAL_POINTS = {"W": 1, "WW": 1, "BW": 1, "D": 0.5, "WD": 0.5, "BD": 0.5, "L": 0, "WL": 0, "BL": 0}


class BadTrf(Refused):
    code = "bad-trf"

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"Line {line}: {cause}")


def scoring(headings: Headings) -> tuple[float, float]:
    """What a win is worth, and how much of one the pairing's bye is."""
    given = [
        (line, name, value)
        for line, text in [*headings.get("XXS", []), *headings.get("162", [])]
        for name, value in re.findall(r"([A-Z]+)[= ]+([0-9]{1,3}(?:\.[0-9]+)?)", text.upper())
    ]
    is_doubled = any(USUAL_POINTS.get(name) == 1 and float(value) == 2 for _n, name, value in given)
    win, bye_share = 2.0 if is_doubled else 1.0, 1.0
    for line, name, value in given:
        share = float(value) / win
        if name in ("PAB", "P") and share in (0, 0.5, 1):
            bye_share = share
        elif name in ("PAB", "P") or USUAL_POINTS.get(name, share) != share:
            text = _("{0} is worth {1}, but only 1, ½ and 0, or 2, 1 and 0, can be scored.")
            raise BadTrf(line, text.format(name, value))
    return win, bye_share


def tiebreaks(headings: Headings) -> tuple[tuple[str, ...], list[str]]:
    """With a remark if they cannot be used."""
    for line, text in headings.get("202", []):
        names = tuple(dict.fromkeys(re.findall(r"[^\s,]+", text.upper())))
        if set(names) <= set(FIDE_TIEBREAKS) and len(names) <= MOST_TIEBREAKS:
            return names, []
        remark = _(
            "Line {0}: this site does not have the tie-breaks {1}, so it uses its usual ones."
        )
        return (), [remark.format(line, quoted(text))]
    return (), []


def system(headings: Headings) -> System:
    described = " ".join(text for code in ("092", "192") for _line, text in headings.get(code, []))
    if "keizer" in described.lower():
        return System.KEIZER
    if re.search(r"knock.?out", described, re.IGNORECASE):
        return System.KNOCKOUT
    if not re.search(r"robin|berger", described, re.IGNORECASE):
        return System.SWISS
    return System.DOUBLE_ROUND_ROBIN if "double" in described.lower() else System.ROUND_ROBIN


def rounds_planned(headings: Headings, paired: int) -> int | None:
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


def miscounts(headings: Headings, players: int) -> list[str]:
    """Which can mean that the file was cut short."""
    text = _("Line {0}: the file says that it has {1} players, but it has {2}.")
    return [
        text.format(line, int(stated[0]), players)
        for line, said in headings.get("062", [])
        if (stated := re.match("[0-9]{1,5}", said)) and int(stated[0]) not in (0, players)
    ]

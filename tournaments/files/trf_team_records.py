"""The lines of a TRF that are about teams: 013 and 310, and 300, 320, 330, 352 and 362."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from games.rules.errors import quoted
from games.rules.words import gettext as _
from tournaments.files.trf import TeamSheet
from tournaments.files.trf_headings import MAX_ROUNDS, BadTrf, Headings

NAME_WIDTH = 32
MOST_BOARDS = 40
# From the start of the name. Some programs pad a name by its bytes, so the points are looked for.
PLAYERS_IN_310 = 65
POINTS_AND_RANK = re.compile(r"([0-9]+[.,][0-9]) +([0-9]+[.,][0-9])(?:.{4}|.{0,3}$)")
FORFEITS = {
    **dict.fromkeys(("+-", "10", "WL", "WZ"), (True, False)),
    **dict.fromkeys(("-+", "01", "LW", "ZW"), (False, True)),
    **dict.fromkeys(("--", "00", "LL", "ZZ"), (False, False)),
}


class TeamLine(NamedTuple):
    line: int
    sheet: TeamSheet
    # The match and board points that the file gives it.
    points: tuple[float, ...]


class Forfeit(NamedTuple):
    round: int
    teams: tuple[int, int]
    came: tuple[bool, bool]


def team_lines(headings: Headings, players: Collection[int]) -> list[TeamLine]:
    """Those of record 310, or else of the older 013."""
    found = [_new_style(line, text) for line, text in headings.get("310", [])] or [
        _old_style(line, text, number)
        for number, (line, text) in enumerate(headings.get("013", []), 1)
    ]
    first_lines: dict[object, int] = {}
    for line, sheet, _points in found:
        if not any(map(str.isalnum, sheet.name)) or not sheet.name.isprintable():
            raise BadTrf(line, _("a team needs a name, not {0}.").format(quoted(sheet.name)))
        for key in (sheet.name.casefold(), -sheet.number):
            if (earlier := first_lines.setdefault(key, line)) != line:
                raise BadTrf(
                    line, _("line {0} has a team of the same name or number.").format(earlier)
                )
        for number in sheet.players:
            if number not in players:
                raise BadTrf(
                    line, _("{0} is in the team, but is no player's number.").format(number)
                )
            if number in first_lines:
                text = _("number {0} is also in the team on line {1}.")
                raise BadTrf(line, text.format(number, first_lines[number]))
            first_lines[number] = line
    return sorted(found, key=lambda each: each.sheet.number)


def _old_style(line: int, text: str, number: int) -> TeamLine:
    early = re.search(r" {2,}[0-9][0-9 ]*$", text[:NAME_WIDTH])
    end = early.start() if early else NAME_WIDTH
    return TeamLine(line, TeamSheet(number, text[:end].strip(), _squad(line, text[end:])), ())


def _new_style(line: int, text: str) -> TeamLine:
    number, _space, rest = text.partition(" ")
    if not re.fullmatch("[0-9]{1,3}", number) or not int(number):
        raise BadTrf(
            line, _("columns 5 to 7 must hold the team's number, not {0}.").format(quoted(number))
        )
    given = POINTS_AND_RANK.search(rest[NAME_WIDTH:100])
    squad = _squad(line, rest[NAME_WIDTH + given.end() if given else PLAYERS_IN_310 :])
    points = tuple(float(each.replace(",", ".")) for each in given.groups()) if given else ()
    name = rest[:NAME_WIDTH].strip().partition("  ")[0]
    return TeamLine(line, TeamSheet(int(number), name, squad), points)


def _squad(line: int, text: str) -> tuple[int, ...]:
    return tuple(filter(None, _numbers(line, text)))


def _numbers(line: int, text: str) -> list[int]:
    for word in text.split():
        if not re.fullmatch("[0-9]{1,4}", word):
            raise BadTrf(line, _("{0} stands where a number must.").format(quoted(word)))
    return [int(word) for word in text.split()]


def boards(headings: Headings) -> int:
    """Or 0, if the file does not say."""
    return max(
        (len(re.findall("[WB]", text.upper())) for _line, text in headings.get("352", [])),
        default=0,
    )


def match_points(headings: Headings) -> tuple[int, int]:
    """For winning an encounter, and for drawing one."""
    for line, text in headings.get("362", []):
        named = re.findall(r"T([WDL])[= ]*([0-9]{1,2}(?:\.[0-9]+)?)", text.upper())
        given = {"W": 2.0, "D": 1.0, "L": 0.0} | {name: float(value) for name, value in named}
        if given["L"] or given["D"] >= given["W"] or given["W"] % 1 or given["D"] % 1:
            raise BadTrf(line, _("encounters score whole points: most for a win, none for a loss."))
        return int(given["W"]), int(given["D"])
    return 2, 1


def byes(headings: Headings) -> set[tuple[int, int]]:
    """Each round and team. A round's number is its place in the line."""
    found = set()
    for line, text in headings.get("320", []):
        points = re.match(r"[0-9.,]+ +[0-9.,]+", text)
        rest = text[points.end() if points else 0 :]
        for at in range(0, len(rest), 4):
            found |= {(at // 4 + 1, team) for team in _squad(line, rest[at : at + 4])}
    return found


def orders(headings: Headings) -> dict[tuple[int, int], list[int]]:
    """By round and team: who sat at each board, with 0 for nobody."""
    lines = (_numbers(line, text) for line, text in headings.get("300", []))
    return {(each[0], each[1]): each[3:] for each in lines if len(each) > 3}


def forfeits(headings: Headings, teams: Collection[int]) -> Iterator[Forfeit]:
    for line, text in headings.get("330", []):
        came, numbers = FORFEITS.get(text[:2].upper()), _numbers(line, text[2:])
        is_whole = len(numbers) == 3 and len({*numbers[1:]} & {*teams}) == 2
        if not (came and is_whole and 1 <= numbers[0] <= MAX_ROUNDS):
            raise BadTrf(line, _("a forfeit has +-, -+ or --, a round, and two teams' numbers."))
        yield Forfeit(numbers[0], (numbers[1], numbers[2]), came)

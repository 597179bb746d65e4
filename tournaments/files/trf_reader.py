"""Reads a TRF, and refuses one that is broken or contradicts itself, naming the line."""

import re
from dataclasses import replace

from games.rules.errors import Refused
from games.rules.words import gettext as _
from games.sheets.choices import Choices
from games.sheets.encodings import read_as_text
from games.sheets.notes import Notes
from tournaments.files import trf_headings, trf_requests, trf_rounds
from tournaments.files.bracket import find_draw
from tournaments.files.trf import Player, Report
from tournaments.files.trf_dates import started
from tournaments.files.trf_headings import MAX_ROUNDS, USUAL_POINTS, BadTrf, Headings
from tournaments.files.trf_players import AGAINST_AN_OPPONENT, ROUND, WITHOUT_ONE, Row, read_row
from tournaments.files.trf_rounds import ABSENT, Rows
from tournaments.files.trf_teams import with_teams
from tournaments.formats.catalogue import FORMATS
from tournaments.pairing.situation import System
from tournaments.standings.cards import Card, Kind, Line

__all__ = [
    "AGAINST_AN_OPPONENT",
    "MAX_BYTES",
    "MAX_PLAYERS",
    "MAX_ROUNDS",
    "ROUND",
    "USUAL_POINTS",
    "WITHOUT_ONE",
    "BadTrf",
    "Row",
    "read_trf",
]

MAX_BYTES = 2_000_000
MAX_PLAYERS = 2000
USED = {"012", "013", "042", "062", "092", "142", "162", "192", "202", "310", "XXR", "XXS"}
REQUESTS = {"240", "260", "XXP", "XXZ"}
OF_TEAM_EVENTS = {"082", "300", "320", "330", "352", "362"}


def read_trf(
    content: bytes,
    system: System | None = None,
    choices: Choices | None = None,
    notes: Notes | None = None,
) -> Report:
    """With `system`, as that format whatever the file says."""
    if len(content) > MAX_BYTES:
        raise Refused(_("A TRF can be at most {0:,} bytes, and this is larger.").format(MAX_BYTES))
    notes = notes or Notes()
    rows, headings = _read_lines(read_as_text(content, choices.encoding if choices else "", notes))
    if any(each.has_details for each in rows.values()):
        notes.say(_("Sex, title, federation, FIDE number and date of birth are not kept."))
    numbers = set(rows)
    # There, these records speak of teams.
    is_of_teams = "310" in headings or "team" in str(headings.get("092", "")).lower()
    unused = REQUESTS - {"XXZ"} if is_of_teams else set()
    wanted = {code: lines for code, lines in headings.items() if code not in unused}
    report = with_teams(_assemble(rows, wanted, system), headings, numbers - rows.keys())
    used = (USED | REQUESTS | (OF_TEAM_EVENTS if report.scheme else set())) - unused
    notes.unread = [
        c for c, lines in headings.items() if c not in used and any(e[1] for e in lines)
    ]
    return replace(_with_what_applies(report), started=started(headings, choices, notes))


def _read_lines(content: str) -> tuple[Rows, Headings]:
    rows: Rows = {}
    headings: Headings = {}
    # Rounds that read alike share one object. With one each, a large file's 180,000 would make
    # every pass of the garbage collector stop the site for a fifth of a second.
    known: dict[str, Line] = {}
    for line, text in enumerate(re.split(r"\r\n|\r|\n", content), start=1):
        text = text.replace("\xa0", " ").strip()
        if not text.startswith("001"):
            code = text[:3].upper()
            # The columns of a 260 say which of its numbers are rounds.
            headings.setdefault(code, []).append(
                (line, text[3:] if code == "260" else text[3:].strip())
            )
            continue
        row = read_row(line, text, known)
        if row.number in rows:
            raise BadTrf(
                line, _("number {0} is also on line {1}.").format(row.number, rows[row.number].line)
            )
        if len(rows) == MAX_PLAYERS:
            raise BadTrf(
                line, _("a tournament can have at most {0:,} players.").format(MAX_PLAYERS)
            )
        rows[row.number] = row
    _require_two(rows)
    return dict(sorted(rows.items())), headings


def _require_two(rows: Rows) -> None:
    if len(rows) < 2:
        raise Refused(
            _("This is not a tournament's TRF: it needs two or more lines that begin 001.")
        )


def _assemble(rows: Rows, headings: Headings, asked: System | None) -> Report:
    win, bye_share = trf_headings.scoring(headings)
    paired, last = trf_rounds.rounds_paired(rows)
    bye = Line(Kind.BYE, bye_share, share=bye_share)
    for row in rows.values():
        row.rounds += [ABSENT] * (last - len(row.rounds))
        row.rounds = [bye if each.kind is Kind.BYE else each for each in row.rounds]
    tiebreaks, remarks = trf_headings.tiebreaks(headings)
    remarks += trf_headings.miscounts(headings, len(rows))
    remarks += trf_rounds.check_meetings(rows, paired)
    remarks += _with_byes_and_points(rows, headings, paired, win)
    apart = trf_requests.apart(headings, rows)
    system, planned = (
        asked or trf_headings.system(headings),
        trf_headings.rounds_planned(headings, last),
    )
    remarks += trf_rounds.drop_stand_ins(rows, paired, ABSENT if FORMATS[system].cycles else bye)
    _require_two(rows)
    if last > paired and not (FORMATS[system].has_draw or FORMATS[system].is_open_ended):
        system = System.DOUBLE_ROUND_ROBIN if trf_rounds.meet_twice(rows) else System.ROUND_ROBIN
        planned = planned or last
        remarks.append(_("Its rounds are laid out ahead, so it is kept as a round robin."))
    if FORMATS[system].cycles:
        trf_rounds.name_rounds_off(rows, paired)
    cards = {number: Card(number, tuple(row.rounds[:paired])) for number, row in rows.items()}
    draw = find_draw(cards) if FORMATS[system].is_bracket else None
    if FORMATS[system].is_bracket and draw is None:
        system = System.SWISS
        remarks.append(
            _("The file says knockout, but its rounds fit no bracket. It is kept as a Swiss.")
        )
    # In a round that is laid out, whoever has no opponent has the round off.
    requests = {
        (row.number, number): each.share
        for row in rows.values()
        for number, each in enumerate(row.rounds[last:], start=last + 1)
        if each.kind is not Kind.ABSENT
    }
    return Report(
        headings.get("012", [(0, "")])[0][1],
        system,
        tuple(Player(row.name, row.rating, cards[number]) for number, row in rows.items()),
        planned,
        bye_share,
        requests=requests,
        win=win,
        tiebreaks=tiebreaks,
        draw=draw,
        remarks=tuple(remarks),
        apart={pair: rounds for pair, rounds in apart.items() if rows.keys() >= {*pair}},
        ahead=trf_rounds.fixtures(rows, paired, last),
    )


def _with_byes_and_points(rows: Rows, headings: Headings, paired: int, win: float) -> list[str]:
    without = {number: trf_rounds.totals(row, paired, win) for number, row in rows.items()}
    remarks = list(trf_rounds.add_byes(rows, trf_requests.byes(headings, rows, paired + 1)))
    for number, row in rows.items():
        totals = trf_rounds.totals(row, paired, win)
        if row.points is not None and row.points not in totals + without[number]:
            text = _("the points are {0:g}, but the results add up to {1:g}.")
            raise BadTrf(row.line, text.format(row.points, totals[0]))
    return remarks


def _with_what_applies(report: Report) -> Report:
    system, remarks = FORMATS[report.system], list(report.remarks)
    if report.ahead and not system.cycles:
        remarks.append(_("Its fixtures are left out, since this format pairs each round afresh."))
        report = replace(report, ahead={})
    elif report.ahead:
        text = _("Rounds {0} to {1} are still to come, with the file’s fixtures.")
        remarks.append(text.format(min(report.ahead), max(report.ahead)))
    if report.apart and (system.has_draw or report.scheme):
        remarks.append(_("Its draw is fixed or is of teams, so no pair can be kept apart."))
        report = replace(report, apart={})
    if report.requests and system.has_draw:
        remarks.append(_("Its draw is fixed, so the byes that are asked for ahead have no effect."))
    return replace(report, remarks=tuple(remarks))

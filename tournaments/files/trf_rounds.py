"""Checks the players' rounds against each other, and tells those played from those to come."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate

from games.rules.errors import quoted
from games.rules.words import gettext as _
from games.sheets.cells import is_nobody
from tournaments.files.trf_headings import BadTrf
from tournaments.files.trf_players import Row
from tournaments.files.trf_requests import AskedBye
from tournaments.standings.cards import Kind, Line

Rows = dict[int, Row]
Ahead = dict[int, tuple[tuple[int, ...], ...]]
ABSENT = Line(Kind.ABSENT)


def rounds_paired(rows: Rows) -> tuple[int, int]:
    """How many have begun, and the last that has a pairing.

    One round without a result is being played. Two or more are fixtures, and none has begun.
    """
    last = decided = 0
    for row in rows.values():
        for index, each in enumerate(row.rounds, start=1):
            if each.opponents:
                last = max(last, index)
                decided = decided if each.kind is Kind.IN_PLAY else max(decided, index)
    return last if last <= decided + 1 else decided, last


def check_meetings(rows: Rows, paired: int) -> Iterator[str]:
    """With a remark on each kind of odd result."""
    postponed, short = [], []
    for row in rows.values():
        for index, own in enumerate(row.rounds, start=1):
            if own.opponents:
                theirs = _check_meeting(row, index, rows)
                if row.number > own.opponents[0]:
                    continue
                if own.kind is Kind.IN_PLAY and index < paired:
                    postponed.append(f"{row.number}–{own.opponents[0]} ({index})")
                elif own.kind is Kind.PLAYED and own.share + theirs.share < 1:
                    short.append(f"{row.number}–{own.opponents[0]} ({index})")
    if postponed:
        text = _("These games, with their rounds, are adjourned, and paired on as draws: {0}.")
        yield text.format(_some(postponed))
    if short:
        text = _("These games, with their rounds, are an arbiter’s 0–0 or ½–0, and score so: {0}.")
        yield text.format(_some(short))


def _some(games: list[str]) -> str:
    return ", ".join(games[:20]) + ", …" * (len(games) > 20)


def _check_meeting(row: Row, index: int, rows: Rows) -> Line:
    """Returns the opponent's side of it."""
    own = row.rounds[index - 1]
    opponent = rows.get(own.opponents[0])

    def fault(text: str) -> BadTrf:
        start = _("in round {0}, number {1} plays {2}").format(index, row.number, own.opponents[0])
        return BadTrf(row.line, text.format(start, opponent and opponent.line))

    if opponent is None or opponent is row:
        raise fault(_("{0}, who is not another player in the file."))
    theirs = opponent.rounds[index - 1]
    if theirs.opponents != (row.number,):
        raise fault(_("{0}, but line {1} does not say so."))
    if own.seat == theirs.seat and own.seat is not None:
        raise fault(_("{0}, and line {1} has the same colour."))
    kinds = {own.kind, theirs.kind}
    agrees = kinds in ({Kind.IN_PLAY}, {Kind.FORFEIT_LOSS}, {Kind.FORFEIT_LOSS, Kind.FORFEIT_WIN})
    if not agrees and (kinds != {Kind.PLAYED} or own.share + theirs.share > 1):
        raise fault(_("{0}, but line {1} gives a result that disagrees."))
    return theirs


def add_byes(rows: Rows, asked: Iterable[AskedBye]) -> Iterator[str]:
    for line, player, number, share in asked:
        rounds = rows[player].rounds
        rounds += [ABSENT] * (number - len(rounds))
        if (own := rounds[number - 1]).kind is Kind.ABSENT:
            rounds[number - 1] = Line(Kind.REQUESTED, share, share=share)
        elif own.opponents or (share and own.share != share):
            text = _("Line {0}: number {1} has another entry for round {2}, which is used instead.")
            yield text.format(line, player, number)


def totals(row: Row, paired: int, win: float) -> list[float]:
    """Programs differ on the byes that are still to come, and on counting a postponed game as ½."""
    points = [win * each.points for each in row.rounds]
    found = list(accumulate(points[paired:], initial=sum(points[:paired])))
    postponed = sum(each.kind is Kind.IN_PLAY for each in row.rounds[: max(0, paired - 1)])
    return found + [each + win * postponed / 2 for each in found]


def drop_stand_ins(rows: Rows, paired: int, unplayed: Line) -> Iterator[str]:
    """Some programs make up the numbers with a player called BYE.

    A pairing with them that has no result yet, in a round that has begun, becomes `unplayed`.
    """
    for number in [number for number, row in rows.items() if is_nobody(row.name)]:
        stand_in = rows.pop(number)
        for index, each in enumerate(stand_in.rounds):
            if each.opponents and (other := rows.get(each.opponents[0])):
                share = other.rounds[index].share
                other.rounds[index] = Line(Kind.BYE, share, share=share) if share else ABSENT
                if each.kind is Kind.IN_PLAY and index < paired:
                    other.rounds[index] = unplayed
        text = _("Line {0}: {1} is not a player, so their opponents have a bye.")
        yield text.format(stand_in.line, quoted(stand_in.name))


def fixtures(rows: Rows, paired: int, last: int) -> Ahead:
    def pairs(index: int) -> Iterator[tuple[int, ...]]:
        for row in rows.values():
            own = row.rounds[index]
            if own.opponents and row.number < own.opponents[0]:
                is_second = own.seat == 2 or rows[own.opponents[0]].rounds[index].seat == 1
                yield (row.number, own.opponents[0])[:: -1 if is_second else 1]

    return {index + 1: tuple(pairs(index)) for index in range(paired, last)}


def meet_twice(rows: Rows) -> bool:
    met = Counter((n, e.opponents) for n, row in rows.items() for e in row.rounds if e.opponents)
    return max(met.values(), default=0) > 1


def name_rounds_off(rows: Rows, paired: int) -> None:
    """A TRF writes them as any other round that was missed."""
    for index in range(paired):
        resting = [row for row in rows.values() if not row.rounds[index].opponents]
        if len(resting) == 1 and not resting[0].rounds[index].share:
            resting[0].rounds[index] = Line(Kind.REST)

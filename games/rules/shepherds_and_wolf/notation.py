"""Moves (`@c7`, `c1-d2`) and positions (`a1,c1,e1,g1 c7 s`) as text."""

import re
from functools import cache

from games.rules.errors import Malformed, quoted
from games.rules.shepherds_and_wolf.board import (
    DARK_SQUARES,
    FOLD,
    SHEPHERDS,
    WOLF,
    Move,
    Position,
    square_name,
)
from games.rules.words import gettext as _

SIDE_LETTERS = {SHEPHERDS: "s", WOLF: "w"}
SIDES = {letter: side for side, letter in SIDE_LETTERS.items()}
SQUARES = {square_name(square): square for square in range(64)}
MOVE = re.compile(r"(?:@|([a-h][1-8])-)([a-h][1-8])")


def read_move(text: object) -> Move:
    """
    >>> read_move("a1-b2")
    Move(origin=0, target=9)
    """
    found = MOVE.fullmatch(text) if isinstance(text, str) else None
    if not found:
        raise Malformed(_("{0} is not a move. Write it like @c7 or c1-d2.").format(quoted(text)))
    return Move(SQUARES.get(found[1]), SQUARES[found[2]])


@cache
def write_move(move: Move) -> str:
    start = "@" if move.origin is None else f"{square_name(move.origin)}-"
    return start + square_name(move.target)


def read_position(text: object, stride: int) -> Position:
    parts = re.sub(r"\s*,\s*", ",", text).lower().split() if isinstance(text, str) else []
    if len(parts) != 3:
        raise Malformed(
            _(
                "{0} is not a position. Give the shepherds, the wolf and the side to "
                "move, like a1,c1,e1,g1 c7 s."
            ).format(quoted(text))
        )
    shepherds = [_dark_square(name) for name in parts[0].split(",")]
    wolf = _dark_square(parts[1])
    if len(shepherds) != 4:
        raise Malformed(_("A position has four shepherds, not {0}.").format(len(shepherds)))
    pieces = [*shepherds, wolf]
    for square in pieces:
        if pieces.count(square) > 1:
            raise Malformed(_("Two pieces stand on {0}.").format(square_name(square)))
    if parts[2] not in SIDES:
        raise Malformed(_("The side to move is s or w, not {0}.").format(quoted(parts[2])))
    if wolf in FOLD and SIDES[parts[2]] == WOLF:
        raise Malformed(_("The wolf cannot be to move on rank 1: it won when it landed there."))
    return Position(frozenset(shepherds), wolf, SIDES[parts[2]], stride)


def write_position(position: Position) -> str:
    """Empty until the wolf has been placed."""
    if position.wolf is None:
        return ""
    shepherds = ",".join(sorted(map(square_name, position.shepherds)))
    return f"{shepherds} {square_name(position.wolf)} {SIDE_LETTERS[position.to_move]}"


def _dark_square(name: str) -> int:
    if name not in SQUARES:
        raise Malformed(_("{0} is not a square. They run from a1 to h8.").format(quoted(name)))
    if SQUARES[name] not in DARK_SQUARES:
        raise Malformed(_("{0} is a light square; play is on the dark.").format(name))
    return SQUARES[name]

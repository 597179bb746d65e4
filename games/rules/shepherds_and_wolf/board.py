"""The board and how pieces move on it. A square is rank * 8 + file, so a1 is 0."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from games.rules.errors import IllegalMove
from games.rules.words import gettext as _

Directions = tuple[tuple[int, int], ...]

SHEPHERDS, WOLF = 1, 2
FORWARD = ((-1, 1), (1, 1))
BACKWARD = ((-1, -1), (1, -1))
DIAGONALS = (*FORWARD, *BACKWARD)
DARK_SQUARES = tuple(square for square in range(64) if (square // 8 + square % 8) % 2 == 0)
FOLD = DARK_SQUARES[:4]


@cache
def square_name(square: int) -> str:
    return f"{'abcdefgh'[square % 8]}{square // 8 + 1}"


@cache
def paths(origin: int, directions: Directions, length: int) -> tuple[tuple[int, ...], ...]:
    """The squares crossed in each direction that stays on the board."""
    return tuple(
        tuple(origin + (across + 8 * up) * distance for distance in range(1, length + 1))
        for across, up in directions
        if 0 <= origin % 8 + across * length < 8 and 0 <= origin // 8 + up * length < 8
    )


class Move(NamedTuple):
    origin: int | None  # None places the wolf
    target: int


@cache
def _steps(origin: int, directions: Directions, length: int) -> list[tuple[Move, tuple[int, ...]]]:
    return [(Move(origin, squares[-1]), squares) for squares in paths(origin, directions, length)]


@dataclass(frozen=True)
class Position:
    shepherds: frozenset[int] = frozenset(FOLD)
    wolf: int | None = None
    to_move: int = WOLF
    # Squares that the wolf covers in one move.
    stride: int = 2

    def is_vacant(self, square: int) -> bool:
        return square != self.wolf and square not in self.shepherds

    def reaches_fold_from(self, square: int) -> bool:
        """A two-square stride keeps the parity of the rank, so even ranks never meet rank 1."""
        return (square // 8) % self.stride == 0

    @cached_property
    def moves(self) -> list[Move]:
        if self.wolf is None:
            return [Move(None, square) for square in DARK_SQUARES if self.is_vacant(square)]
        if self.wolf in FOLD:
            return []
        if self.to_move == WOLF:
            runs = _steps(self.wolf, DIAGONALS, self.stride)
            return [move for move, squares in runs if self.shepherds.isdisjoint(squares)]
        return [
            move
            for origin in sorted(self.shepherds)
            for move, (target,) in _steps(origin, FORWARD, 1)
            if target != self.wolf and target not in self.shepherds
        ]

    def winner(self) -> int | None:
        if self.wolf in FOLD:
            return WOLF
        return None if self.moves else opponent(self.to_move)

    def after(self, move: Move) -> "Position":
        """The position after a move that is known to be legal."""
        if self.to_move == WOLF:
            return Position(self.shepherds, move.target, SHEPHERDS, self.stride)
        return Position(
            self.shepherds - {move.origin} | {move.target}, self.wolf, WOLF, self.stride
        )

    def check(self, move: Move) -> None:
        """Raise IllegalMove, with the reason, unless the side to move may play `move`."""
        if move.origin is None:
            if self.wolf is not None:
                raise IllegalMove(_("The wolf is already on the board."))
            crossed: tuple[int, ...] = (move.target,)
        else:
            crossed = self._crossed(move.origin, move.target)
        if move.target not in DARK_SQUARES:
            raise IllegalMove(
                _("{0} is a light square; play is on the dark.").format(square_name(move.target))
            )
        for square in crossed:
            if not self.is_vacant(square):
                if square == move.target:
                    raise IllegalMove(_("{0} is occupied.").format(square_name(square)))
                raise IllegalMove(
                    _("{0} is occupied, and nothing jumps.").format(square_name(square))
                )

    def _paths(self, origin: int) -> tuple[tuple[int, ...], ...]:
        if origin == self.wolf:
            return paths(origin, DIAGONALS, self.stride)
        return paths(origin, FORWARD, 1)

    def _crossed(self, origin: int, target: int) -> tuple[int, ...]:
        if self.wolf is None:
            raise IllegalMove(_("The wolf must be put on the board first."))
        if self.to_move == SHEPHERDS and origin not in self.shepherds:
            raise IllegalMove(_("There is no shepherd on {0}.").format(square_name(origin)))
        if self.to_move == WOLF and origin != self.wolf:
            raise IllegalMove(
                _("The wolf is on {0}, not {1}.").format(
                    square_name(self.wolf), square_name(origin)
                )
            )
        for squares in self._paths(origin):
            if squares[-1] == target:
                return squares
        if self.to_move == SHEPHERDS:
            raise IllegalMove(_("A shepherd steps one square diagonally forward."))
        if self.stride == 2:
            raise IllegalMove(_("The wolf moves exactly two squares along a diagonal."))
        raise IllegalMove(_("The wolf moves one square along a diagonal."))


def opponent(side: int) -> int:
    return SHEPHERDS + WOLF - side

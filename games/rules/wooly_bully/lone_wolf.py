"""Lone Wolf, the solo variant by Jacques Gardeil: three rounds of filling a square."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from games.rules.contract import Action, Exit, Json, Outcome, SeatResult, Setup
from games.rules.errors import IllegalMove
from games.rules.wooly_bully.moves import LAY, PASS, Event, Move, check_held, draw, read_move
from games.rules.wooly_bully.survey import Cell
from games.rules.wooly_bully.table import Table
from games.rules.wooly_bully.tiles import HUNTER, VILLAGE, WOLF, ways_to_lie
from games.rules.words import gettext as _

LONE_WOLF = "lone-wolf"
SIDE = 4
ROUNDS = 3


class RoundScore(NamedTuple):
    empty_cells: int
    field: int
    villages: int
    forest: int
    full_square: int


def score_round(table: Table) -> RoundScore:
    enclosed = [region for region in table.regions if region.is_enclosed]
    wolves, hunters = (table.forests_with(face).intersection(enclosed) for face in (WOLF, HUNTER))
    empty = SIDE * SIDE - len(table.faces)
    return RoundScore(
        empty_cells=-5 * empty,
        field=max((field.size for field in table.fields if field.is_enclosed), default=0),
        villages=2 * sum(len(region.cells) for region in enclosed if region.kind == VILLAGE),
        forest=15 if wolves & hunters else 5 if wolves | hunters else 0,
        full_square=0 if empty else 10,
    )


@dataclass(frozen=True)
class LoneWolf:
    setup: Setup
    table: Table
    hand: tuple[int, ...]
    drawn: int
    earlier_rounds: tuple[RoundScore, ...] = ()
    left: Exit | None = None
    last: Event | None = None

    @classmethod
    def start(cls, setup: Setup, drawn: int = 0) -> "LoneWolf":
        hand = (drawn + 1,) if drawn < len(setup.deal["bag"]) else ()
        return cls(setup, Table({(0, 0): setup.deal["start"]}), hand, drawn + len(hand))

    @property
    def bag(self) -> list[str]:
        return self.setup.deal["bag"]

    def is_in_square(self, cell: Cell) -> bool:
        """The square has no fixed place: it is wherever the tiles so far allow."""
        return all(
            max(axis) - min(axis) < SIDE for axis in zip(cell, *self.table.faces, strict=True)
        )

    @cached_property
    def lays(self) -> list[Move]:
        return [
            Move(LAY, cell, tile, face)
            for tile in self.hand
            for face in ways_to_lie(self.bag[tile - 1])
            for cell in self.table.places_for(face)
            if self.is_in_square(cell)
        ]

    @property
    def rounds(self) -> tuple[RoundScore, ...]:
        """The scores of the rounds that have been played out."""
        return self.earlier_rounds + (() if self.lays else (score_round(self.table),))

    @property
    def turn(self) -> int | None:
        return None if self.left or len(self.rounds) == ROUNDS else 1

    @property
    def still_in(self) -> list[int]:
        return [] if self.left else [1]

    def legal_moves(self, seat: int) -> list[Move]:
        # A finished square stays on show until the player passes on to the next round.
        return (self.lays or [Move(PASS)]) if self.turn else []

    def apply(self, action: Action) -> "LoneWolf":
        if self.turn is None:
            raise IllegalMove(_("The game is over."))
        if action.exit:
            return replace(self, left=action.exit, last=Event(1, action.exit.value))
        move = read_move(action.move)
        if move.do == PASS:
            if self.lays:
                raise IllegalMove(_("You hold a tile that fits, so this round goes on."))
            fresh = self.start(self.setup, self.drawn)
            return replace(fresh, earlier_rounds=self.rounds, last=Event(1, "round"))
        if move.do != LAY:
            raise IllegalMove(_("There is no {0} in Lone Wolf.").format(move.do))
        check_held(move, self.hand, self.bag)
        self.table.check_fit(move.at, move.face)
        if not self.is_in_square(move.at):
            raise IllegalMove(_("That cell is outside the {0}×{0} square.").format(SIDE))
        count = min(self.table.neighbours(move.at), len(self.bag) - self.drawn)
        return replace(
            self,
            table=self.table.with_face(move.at, move.face),
            hand=draw(self.hand, move.tile, self.drawn, count),
            drawn=self.drawn + count,
            last=Event(1, LAY, move.at, count),
        )

    def outcome(self) -> Outcome:
        if self.left:
            return Outcome((SeatResult(1),), "Given up, so there is no score", conceded=True)
        return Outcome((SeatResult(1, sum(map(sum, self.rounds))),), "All three rounds are played")

    def dump(self) -> Json:
        return {
            "table": self.table.dump(),
            "hand": list(self.hand),
            "drawn": self.drawn,
            "earlier_rounds": [list(score) for score in self.earlier_rounds],
            "left": self.left and self.left.value,
            "last": self.last and self.last.dump(),
        }

    @classmethod
    def load(cls, setup: Setup, snapshot: Json) -> "LoneWolf":
        return cls(
            setup,
            Table.load(snapshot["table"]),
            tuple(snapshot["hand"]),
            snapshot["drawn"],
            tuple(RoundScore(*score) for score in snapshot["earlier_rounds"]),
            snapshot["left"] and Exit(snapshot["left"]),
            Event.load(snapshot["last"]),
        )

"""The game for two to four: turns, moves out of turn, and when it ends."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from games.rules.contract import Action, Exit, Json, Setup
from games.rules.errors import IllegalMove
from games.rules.wooly_bully.moves import (
    LAY,
    PASS,
    REVEAL,
    STOP,
    Event,
    Move,
    check_held,
    draw,
    read_move,
)
from games.rules.wooly_bully.survey import Cell
from games.rules.wooly_bully.table import Table
from games.rules.wooly_bully.tiles import HUNTER, SPECIAL_FACES, VILLAGE_SQUARE, WOLF, ways_to_lie
from games.rules.words import gettext as _

BEGINNERS, PARTNERS = "beginners", "partners"
HAND_ONLY_FINISH = "hand-only-finish"
FIRST_HAND = 4
BONUSES = (6, 3, 1)


@dataclass(frozen=True)
class Contest:
    setup: Setup
    table: Table
    hands: tuple[tuple[int, ...], ...]
    drawn: int
    # Whose ordinary turn it is. It waits while there are free turns, the last of which goes first.
    in_turn: int = 1
    free_turns: tuple[int, ...] = ()
    # Those who have passed their turn since the last placement.
    passed: tuple[int, ...] = ()
    # Each in order of time: seat and cell, seat and bonus, seat and exit.
    revealed: tuple[tuple[int, Cell], ...] = ()
    stopped: tuple[tuple[int, int], ...] = ()
    left: tuple[tuple[int, Exit], ...] = ()
    last: Event | None = None

    @classmethod
    def start(cls, setup: Setup) -> "Contest":
        dealt = range(1, min(FIRST_HAND * setup.seats, len(setup.deal["bag"])) + 1)
        hands = (dealt[FIRST_HAND * seat : FIRST_HAND * (seat + 1)] for seat in range(setup.seats))
        return cls(setup, Table({(0, 0): VILLAGE_SQUARE}), tuple(map(tuple, hands)), len(dealt))

    @property
    def bag(self) -> list[str]:
        return self.setup.deal["bag"]

    @property
    def seats(self) -> range:
        return range(1, self.setup.seats + 1)

    def colour(self, seat: int) -> str:
        return self.setup.deal["colours"][seat - 1]

    @cached_property
    def still_in(self) -> list[int]:
        out = {seat for seat, _how in (*self.stopped, *self.left)}
        return [seat for seat in self.seats if seat not in out]

    @property
    def is_conceded(self) -> bool:
        stayed = set(self.seats) - dict(self.left).keys()
        # Partners sit opposite, so one parity of seat is one team.
        return len({seat % 2 for seat in stayed} if self.setup.variant == PARTNERS else stayed) == 1

    @cached_property
    def turn(self) -> int | None:
        if self.is_conceded or all(seat in self.passed for seat in self.still_in):
            return None
        return self.free_turns[-1] if self.free_turns else self.in_turn

    @property
    def next_bonus(self) -> int:
        return BONUSES[len(self.stopped)] if len(self.still_in) > 1 else 0

    def may_act(self, seat: int) -> bool:
        return self.turn is not None and seat in self.still_in

    def may_reveal(self, seat: int) -> bool:
        return self.may_act(seat) and seat not in dict(self.revealed)

    def may_pass(self, seat: int) -> bool:
        return seat == self.turn and (bool(self.free_turns) or not any(self._ordinary_lays(seat)))

    def legal_moves(self, seat: int) -> list[Move]:
        if not self.may_act(seat):
            return []
        moves = list(self._special_lays(seat))
        if self.may_reveal(seat):
            moves += [Move(REVEAL, cell) for cell in self.table.places_for(self.colour(seat) * 4)]
        if seat == self.turn:
            moves += [*self._ordinary_lays(seat), Move(STOP)]
        return moves + ([Move(PASS)] if self.may_pass(seat) else [])

    def apply(self, action: Action) -> "Contest":
        seat = action.seat
        if self.turn is None:
            raise IllegalMove(_("The game is over."))
        if seat not in self.still_in:
            raise IllegalMove(_("You are out of this game, and take no further part."))
        if action.exit:
            left = (*self.left, (seat, action.exit))
            return replace(self, left=left, last=Event(seat, action.exit.value))._without(seat)
        move = read_move(action.move)
        if move.do == REVEAL:
            return self._reveal(seat, move.at)
        if move.face in SPECIAL_FACES:
            return self._lay_special(seat, move)
        if seat != self.turn:
            raise IllegalMove(
                _("It is not your turn. Only wolves, hunters and reveals can butt in.")
            )
        if move.do == LAY:
            check_held(move, self.hands[seat - 1], self.bag)
            self.table.check_fit(move.at, move.face)
            return self._place(seat, move, LAY)._end_turn()
        if move.do == STOP:
            stopped = (*self.stopped, (seat, self.next_bonus))
            return replace(self, stopped=stopped, last=Event(seat, STOP))._without(seat)
        if not self.may_pass(seat):
            raise IllegalMove(_("You hold a tile that fits, so you must lay one or stop."))
        passed = self.passed if self.free_turns else (*self.passed, seat)
        return replace(self, passed=passed, last=Event(seat, PASS))._end_turn()

    def _faces_held(self, seat: int) -> Iterator[tuple[int, str]]:
        hand = self.hands[seat - 1]
        return ((tile, face) for tile in hand for face in ways_to_lie(self.bag[tile - 1]))

    def _ordinary_lays(self, seat: int) -> Iterator[Move]:
        for tile, face in self._faces_held(seat):
            if face not in SPECIAL_FACES:
                yield from (Move(LAY, cell, tile, face) for cell in self.table.places_for(face))

    def _special_lays(self, seat: int) -> Iterator[Move]:
        for tile, face in self._faces_held(seat):
            if face in SPECIAL_FACES and self.setup.variant != BEGINNERS:
                places = self.table.places_for_special(face)
                yield from (Move(LAY, cell, tile, face) for cell in places)

    def _reveal(self, seat: int, cell: Cell) -> "Contest":
        if not self.may_reveal(seat):
            raise IllegalMove(_("You have revealed your colour already."))
        face = self.colour(seat) * 4
        self.table.check_fit(cell, face)
        return replace(
            self._place(seat, Move(REVEAL, cell, face=face), REVEAL),
            revealed=(*self.revealed, (seat, cell)),
            free_turns=(*self.free_turns, seat),
        )

    def _lay_special(self, seat: int, move: Move) -> "Contest":
        if self.setup.variant == BEGINNERS:
            raise IllegalMove(_("Wolves and hunters are not used in the beginners' game."))
        check_held(move, self.hands[seat - 1], self.bag)
        if move.face == HUNTER and self.table.faces.get(move.at) == WOLF:
            return self._place(seat, move, "kill")
        self.table.check_fit(move.at, move.face)
        if move.at not in self.table.places_for_special(move.face):
            raise IllegalMove(
                _("A hunter guards that forest, so no wolf can enter it.")
                if move.face == WOLF
                else _("A live wolf is in that forest. Lay the hunter on top of it instead.")
            )
        return self._place(seat, move, move.face.lower())

    def _place(self, seat: int, move: Move, did: str) -> "Contest":
        count = min(self.table.neighbours(move.at), len(self.bag) - self.drawn)
        if HAND_ONLY_FINISH in self.setup.options and len(self.still_in) == 1:
            count = 0
        hands = list(self.hands)
        hands[seat - 1] = draw(hands[seat - 1], move.tile, self.drawn, count)
        return replace(
            self,
            table=self.table.with_face(move.at, move.face),
            hands=tuple(hands),
            drawn=self.drawn + count,
            passed=(),
            last=Event(seat, did, move.at, count),
        )

    def _end_turn(self) -> "Contest":
        if self.free_turns:
            return replace(self, free_turns=self.free_turns[:-1])
        return replace(self, in_turn=self._seat_after(self.in_turn))

    def _without(self, seat: int) -> "Contest":
        return replace(
            self,
            in_turn=self._seat_after(seat) if seat == self.in_turn else self.in_turn,
            free_turns=tuple(each for each in self.free_turns if each != seat),
        )

    def _seat_after(self, seat: int) -> int:
        return min(self.still_in, key=lambda each: (each <= seat, each), default=seat)

    def dump(self) -> Json:
        return {
            "table": self.table.dump(),
            "hands": [list(hand) for hand in self.hands],
            "drawn": self.drawn,
            "in_turn": self.in_turn,
            "free_turns": list(self.free_turns),
            "passed": list(self.passed),
            "revealed": [[seat, *cell] for seat, cell in self.revealed],
            "stopped": [list(each) for each in self.stopped],
            "left": [[seat, way.value] for seat, way in self.left],
            "last": self.last and self.last.dump(),
        }

    @classmethod
    def load(cls, setup: Setup, snapshot: Json) -> "Contest":
        return cls(
            setup,
            Table.load(snapshot["table"]),
            tuple(map(tuple, snapshot["hands"])),
            snapshot["drawn"],
            snapshot["in_turn"],
            tuple(snapshot["free_turns"]),
            tuple(snapshot["passed"]),
            tuple((seat, (x, y)) for seat, x, y in snapshot["revealed"]),
            tuple((seat, bonus) for seat, bonus in snapshot["stopped"]),
            tuple((seat, Exit(way)) for seat, way in snapshot["left"]),
            Event.load(snapshot["last"]),
        )

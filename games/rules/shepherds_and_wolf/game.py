"""Shepherds and Wolf behind the game contract. Seat 1 is the shepherds and seat 2 the wolf."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from random import Random

from games.rules.clocks import TimeControl
from games.rules.contract import (
    STANDARD,
    Action,
    Exit,
    Json,
    Option,
    Outcome,
    Rules,
    SeatResult,
    Setup,
    Variant,
)
from games.rules.errors import IllegalMove
from games.rules.shepherds_and_wolf.board import (
    FOLD,
    SHEPHERDS,
    WOLF,
    Move,
    Position,
    opponent,
    square_name,
)
from games.rules.shepherds_and_wolf.drawn_starts import Level, draw_start, starts_of
from games.rules.shepherds_and_wolf.notation import (
    SIDE_LETTERS,
    read_move,
    read_position,
    write_move,
    write_position,
)
from games.rules.words import gettext as _
from games.rules.words import gettext_noop

STRIDES = {STANDARD: 2, "one-step": 1}
DRAWN_START = Option("drawn-start", gettext_noop("Drawn start"), is_start=True)
LEVELS = {
    Option("drawn-start-easy", gettext_noop("Easy drawn start"), is_start=True): Level.EASY,
    DRAWN_START: Level.MEDIUM,
    Option("drawn-start-hard", gettext_noop("Hard drawn start"), is_start=True): Level.HARD,
}
WRITTEN_EXITS = {
    f"{way} {letter}": Action(side, exit=way)
    for way in Exit
    for side, letter in SIDE_LETTERS.items()
}
EXIT_REASONS = {
    (SHEPHERDS, Exit.RESIGN): "The shepherds resigned",
    (SHEPHERDS, Exit.TIME): "The shepherds ran out of time",
    (WOLF, Exit.RESIGN): "The wolf resigned",
    (WOLF, Exit.TIME): "The wolf ran out of time",
}


@dataclass(frozen=True)
class State:
    position: Position
    last: Move | None = None
    left: tuple[int, Exit] | None = None


class ShepherdsAndWolf(Rules[State]):
    key = "shepherds-and-wolf"
    name = gettext_noop("Shepherds and Wolf")
    legs = 2
    is_solved = True
    playoff_variant = "one-step"
    playoff_remark = gettext_noop("The wolf moves only one square.")
    usual_clock = TimeControl(timedelta(minutes=5), timedelta(seconds=3))
    variants = (
        Variant(
            STANDARD, gettext_noop("Standard"), seat_counts=(2,), rated=True, options=tuple(LEVELS)
        ),
        Variant(
            "one-step",
            gettext_noop("One-step"),
            seat_counts=(2,),
            rated=True,
            options=tuple(LEVELS),
        ),
    )

    def deal(self, variant: str, seats: int, options: tuple[str, ...], chance: Random) -> Setup:
        for option, level in LEVELS.items():
            if option.key in options:
                start = write_position(draw_start(STRIDES[variant], chance, level))
                return Setup(variant, seats, deal={"start": start})
        return Setup(variant, seats)

    def warm_up(self) -> None:
        for stride in STRIDES.values():
            starts_of(stride, Level.MEDIUM)

    def pieces(self, state: State) -> list[tuple[str, str]]:
        position = state.position
        wolf = [] if position.wolf is None else [("wolf", square_name(position.wolf))]
        return [("shepherd", square_name(each)) for each in sorted(position.shepherds)] + wolf

    def role(self, seat: int) -> str:
        return gettext_noop("Shepherds") if seat == SHEPHERDS else gettext_noop("Wolf")

    def start(self, setup: Setup) -> State:
        stride = STRIDES[setup.variant]
        if "start" in setup.deal:
            return State(read_position(setup.deal["start"], stride))
        return State(Position(stride=stride))

    def legal_moves(self, state: State, seat: int) -> list[Json]:
        if state.left or seat != state.position.to_move:
            return []
        return [write_move(move) for move in state.position.moves]

    def apply(self, state: State, action: Action) -> State:
        turn = self.turn(state)
        if turn is None:
            raise IllegalMove(_("The game is over."))
        if action.exit:
            return replace(state, left=(action.seat, action.exit))
        move = read_move(action.move)
        if action.seat != turn:
            raise IllegalMove(_("It is not your turn."))
        state.position.check(move)
        return State(state.position.after(move), last=move)

    def turn(self, state: State) -> int | None:
        return None if state.left or state.position.winner() else state.position.to_move

    def outcome(self, state: State) -> Outcome | None:
        if state.left:
            return _win(opponent(state.left[0]), EXIT_REASONS[state.left], conceded=True)
        winner = state.position.winner()
        if winner is None:
            return None
        if winner == SHEPHERDS:
            return _win(winner, "The wolf is trapped")
        if state.position.wolf in FOLD:
            return _win(winner, "The wolf reached the fold")
        return _win(winner, "The shepherds have no move left")

    def views(self, state: State, viewers: Sequence[int | None]) -> list[Json]:
        position = state.position
        placements = position.moves if position.wolf is None else []
        public = {
            "shepherds": [square_name(square) for square in sorted(position.shepherds)],
            "wolf": None if position.wolf is None else square_name(position.wolf),
            "last": write_move(state.last) if state.last else None,
            "reaches_fold": [
                square_name(move.target)
                for move in placements
                if position.reaches_fold_from(move.target)
            ],
        }
        return [public | {"legal": self.legal_moves(state, seat or 0)} for seat in viewers]

    def describe(self, after: State, action: Action) -> str:
        if action.exit:
            return "resigns" if action.exit is Exit.RESIGN else "out of time"
        return action.move

    def dump(self, state: State) -> Json:
        position = state.position
        return {
            "shepherds": sorted(position.shepherds),
            "wolf": position.wolf,
            "to_move": position.to_move,
            "last": state.last and list(state.last),
            "left": state.left and [state.left[0], state.left[1].value],
        }

    def load(self, setup: Setup, snapshot: Json) -> State:
        shepherds, last, left = frozenset(snapshot["shepherds"]), snapshot["last"], snapshot["left"]
        return State(
            Position(shepherds, snapshot["wolf"], snapshot["to_move"], STRIDES[setup.variant]),
            last and Move(*last),
            left and (left[0], Exit(left[1])),
        )

    def write_setup(self, setup: Setup) -> dict[str, Json]:
        return dict(setup.deal)

    def read_setup(self, variant: str, record: Mapping[str, Json]) -> Setup:
        start = record.get("start")
        return Setup(variant, seats=2, deal={} if start is None else {"start": start})

    def write_action(self, action: Action) -> Json:
        return f"{action.exit} {SIDE_LETTERS[action.seat]}" if action.exit else action.move

    def read_action(self, state: State, written: Json) -> Action:
        if isinstance(written, str):
            written = " ".join(written.lower().split())
            if written in WRITTEN_EXITS:
                return WRITTEN_EXITS[written]
        return Action(state.position.to_move, written)


def _win(winner: int, reason: str, conceded: bool = False) -> Outcome:
    seats = tuple(SeatResult(rank=1 if seat == winner else 2) for seat in (SHEPHERDS, WOLF))
    return Outcome(seats, reason, conceded)

"""Wooly Bully behind the game contract."""

from collections.abc import Mapping, Sequence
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
    Setup,
    Variant,
)
from games.rules.errors import Malformed, quoted
from games.rules.wooly_bully import scoring, setups
from games.rules.wooly_bully.contest import BEGINNERS, HAND_ONLY_FINISH, PARTNERS, Contest
from games.rules.wooly_bully.lone_wolf import LONE_WOLF, LoneWolf
from games.rules.wooly_bully.moves import KEYS, REVEAL, STOP
from games.rules.wooly_bully.tiles import KIND_NAMES, SPECIAL_FACES
from games.rules.wooly_bully.views import contest_views, lone_wolf_views
from games.rules.words import gettext as _
from games.rules.words import gettext_noop

State = Contest | LoneWolf

OPTIONS = (Option(HAND_ONLY_FINISH, gettext_noop("The last player still in draws no more tiles")),)
DEEDS = {
    "lay": "lays a tile",
    "wolf": "lets a wolf loose",
    "hunter": "posts a hunter",
    "kill": "shoots a wolf",
    "pass": "passes",
    "round": "begins the next round",
    "resign": "resigns",
    "time": "is out of time",
}


class WoolyBully(Rules[State]):
    key = "wooly-bully"
    name = gettext_noop("Wooly Bully")
    usual_clock = TimeControl(timedelta(minutes=12), timedelta(seconds=10))
    variants = (
        Variant(
            STANDARD, gettext_noop("Standard"), seat_counts=(2, 3, 4), rated=True, options=OPTIONS
        ),
        Variant(
            BEGINNERS,
            gettext_noop("Beginners"),
            seat_counts=(2, 3, 4),
            rated=False,
            options=OPTIONS,
        ),
        Variant(
            PARTNERS,
            gettext_noop("Partners"),
            seat_counts=(4,),
            rated=False,
            options=OPTIONS,
            teams=True,
        ),
        Variant(LONE_WOLF, gettext_noop("Lone Wolf"), seat_counts=(1,), rated=False),
    )

    def deal(self, variant: str, seats: int, options: tuple[str, ...], chance: Random) -> Setup:
        return Setup(variant, seats, options, setups.deal(variant, seats, chance))

    def role(self, seat: int) -> str:
        return gettext_noop("Seat %(n)s") % {"n": seat}

    def start(self, setup: Setup) -> State:
        return _kind_of(setup).start(setup)

    def legal_moves(self, state: State, seat: int) -> list[Json]:
        return [move.written() for move in state.legal_moves(seat)]

    def apply(self, state: State, action: Action) -> State:
        return state.apply(action)

    def turn(self, state: State) -> int | None:
        return state.turn

    def is_out(self, state: State, seat: int) -> bool:
        return seat not in state.still_in

    def may_be_overtaken(self, move: Json) -> bool:
        # A stop was confirmed at one bonus, which may be gone by now.
        return move != {"do": STOP}

    def ends_turn(self, move: Json) -> bool:
        return move["do"] != REVEAL and move.get("face") not in SPECIAL_FACES

    def outcome(self, state: State) -> Outcome | None:
        if state.turn:
            return None
        return state.outcome() if isinstance(state, LoneWolf) else scoring.outcome(state)

    def views(self, state: State, viewers: Sequence[int | None]) -> list[Json]:
        if isinstance(state, LoneWolf):
            return lone_wolf_views(state, viewers)
        return contest_views(state, viewers)

    def describe(self, after: State, action: Action) -> str:
        event = after.last
        assert event is not None
        if isinstance(after, Contest) and event.did == STOP:
            bonus = after.stopped[-1][1]
            return f"stops, for a bonus of {bonus}" if bonus else "stops"
        if isinstance(after, Contest) and event.did == REVEAL:
            deed = f"reveals the {KIND_NAMES[after.colour(event.seat)]}"
        else:
            deed = DEEDS[event.did]
        return f"{deed}, draws {event.drew}" if event.drew else deed

    def dump(self, state: State) -> Json:
        return state.dump()

    def load(self, setup: Setup, snapshot: Json) -> State:
        return _kind_of(setup).load(setup, snapshot)

    def write_setup(self, setup: Setup) -> dict[str, Json]:
        options = {"options": list(setup.options)} if setup.options else {}
        return options | {"setup": dict(setup.deal)}

    def read_setup(self, variant: str, record: Mapping[str, Json]) -> Setup:
        return setups.read_setup(self.variant(variant), record)

    def write_action(self, action: Action) -> Json:
        return {"seat": action.seat} | ({"do": action.exit.value} if action.exit else action.move)

    def read_action(self, state: State, written: Json) -> Action:
        seat = written.get("seat") if isinstance(written, dict) else None
        if type(seat) is not int or not 1 <= seat <= state.setup.seats:
            raise Malformed(
                _('"seat" is a number from 1 to {0}, not {1}.').format(
                    state.setup.seats, quoted(seat)
                )
            )
        do = written.get("do")
        if do in list(Exit):
            return Action(seat, exit=Exit(do))
        # A record may carry notes of its own on a move.
        known = KEYS.get(do, ("do",)) if isinstance(do, str) else ("do",)
        return Action(seat, {key: written[key] for key in known if key in written})


def _kind_of(setup: Setup) -> type[Contest] | type[LoneWolf]:
    return LoneWolf if setup.variant == LONE_WOLF else Contest

"""Plays a whole game between bots, with no site."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from games.bots.contract import Sight
from games.rules.contract import Action, Json, Rules, Setup

Chooser = Callable[[Sight, Random], Json | None]


def asking_order(turn: int, seats: int) -> list[int]:
    """The seat in turn comes last, so that the others have their chance to butt in."""
    return [(turn + step) % seats + 1 for step in range(seats)]


def play_game(
    rules: Rules[Any], setup: Setup, players: Sequence[Chooser], chance: Random
) -> Iterator[tuple[Action, Any]]:
    """Each action, with the state after it."""
    state = rules.start(setup)
    while turn := rules.turn(state):
        order = asking_order(turn, setup.seats)
        for seat, view in zip(order, rules.views(state, order), strict=True):
            move = players[seat - 1](Sight(setup.variant, list(setup.options), seat, view), chance)
            if move is not None:
                break
        action = Action(seat, move)
        state = rules.apply(state, action)
        yield action, state

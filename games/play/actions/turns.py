"""Hands the turn, the clock and the deadline to whichever seat the game waits for."""

from datetime import datetime, timedelta
from typing import Any

from games.play.models import Game
from games.rules.clocks import NO_TIME

# After which the sweep ends a leg that is over, in case of a crash since its last move.
TIME_TO_END_LEG = timedelta(seconds=2)


def keep_state(
    game: Game, state: Any, now: datetime, lag: timedelta = NO_TIME, turn_ended: bool = False
) -> None:
    rules = game.match.rules
    awaited_before = game.turn
    game.keep_snapshot(state)
    game.turn = rules.turn(state)
    seats = range(1, game.match.players + 1)
    game.seats_out = [seat for seat in seats if rules.is_out(state, seat)]
    _hand_clock_on(game, awaited_before, now, lag, turn_ended)
    if game.turn is None:
        game.deadline = now + TIME_TO_END_LEG


def _hand_clock_on(
    game: Game, awaited_before: int | None, now: datetime, lag: timedelta, turn_ended: bool
) -> None:
    clock, first_move_time = game.clock, game.match.first_move_time
    if clock is None or first_move_time is None:
        return
    clock = clock.stop(now, lag, turn_ended)
    if game.turn and game.leg == 1 and not game.moves_made[game.turn - 1]:
        # Nobody's clock runs until their first move has shown that they are here.
        if game.turn != awaited_before:
            game.deadline = now + first_move_time
    else:
        clock = clock.run(game.turn, now)
        game.deadline = clock.deadline()
    game.keep_clock(clock)

"""Hands the turn, the clock and the deadline to whichever seat the game waits for."""

from datetime import datetime, timedelta
from typing import Any

from games.play.models import Game
from games.play.store.live_game import TIME_TO_END_LEG, LiveGame
from games.rules.clocks import NO_TIME

__all__ = ["TIME_TO_END_LEG", "keep_state"]


def keep_state(
    game: Game, state: Any, now: datetime, lag: timedelta = NO_TIME, turn_ended: bool = False
) -> None:
    LiveGame.of(game, state).stopped_in(state, now, lag, turn_ended).handed_on(now).copy_to(game)

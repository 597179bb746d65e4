"""A game for one, whose clock concerns nobody else."""

from datetime import datetime

from django.db import transaction

from games.play.actions.announce import announce_progress
from games.play.actions.endings import lock_and_end_played_out
from games.play.actions.turns import keep_state
from games.play.models import Match, Terms
from games.play.models.games import MILLISECOND


@transaction.atomic
def set_clock(match_id: int, terms: Terms, now: datetime) -> Match:
    """The game carries on, and a new clock starts full."""
    match = lock_and_end_played_out(match_id)
    if match.is_playing and match.players == 1 and match.time_control != terms.time_control:
        match.pace, match.base_time, match.increment = terms.pace, terms.base_time, terms.increment
        [game] = match.read_games()
        game.remaining_ms = [match.base_time // MILLISECOND]
        game.clock_seat, game.clock_since, game.deadline = None, now, None
        keep_state(game, game.state(), now)
        game.save()
        announce_progress(match, now)
    return match

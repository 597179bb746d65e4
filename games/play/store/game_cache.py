"""The games that this process's sockets are playing, as it last saw them.

An entry may be out of date. That is safe, since a move is stored only under its match's version,
which every change to a match or its games raises.
"""

from collections import OrderedDict
from threading import Lock

from games.play.models import Game, Match
from games.play.store.live_game import LiveGame

MOST_KEPT = 1000

_games: OrderedDict[int, LiveGame] = OrderedDict()
_guard = Lock()


def cacheable(game: Game) -> LiveGame | None:
    """Slow games are left out, since their moves also send notices."""
    match = game.match
    is_on = game.is_playing and match.pace == Match.Pace.LIVE and not match.paused_at
    return LiveGame.of(game) if is_on else None


def keep(game: LiveGame) -> None:
    with _guard:
        if game.turn is None:
            _games.pop(game.match_id, None)
        else:
            _games[game.match_id] = game
        if len(_games) > MOST_KEPT:
            _games.popitem(last=False)


def take(match_id: int) -> LiveGame | None:
    """It leaves the cache, so that two moves are never judged on one version."""
    with _guard:
        return _games.pop(match_id, None)

"""A stored game, read back from its log."""

from django.utils.translation import gettext as _

from games.play.messages import seat_of_viewer
from games.play.models import Game
from games.players.permissions import Forbidden
from games.rules.contract import Json
from games.rules.records import write_record


def views_by_move(game: Game, position: int) -> list[Json]:
    """What one viewer saw at the start and after each move."""
    rules = game.match.rules
    states = [rules.start(game.setup)]
    for action in game.actions():
        states.append(rules.apply(states[-1], action))
    return [rules.view(state, seat_of_viewer(game, position)) for state in states]


def record_of(game: Game) -> dict[str, Json]:
    """The whole game, secrets included."""
    seats = game.seats.select_related("participant__member")
    record = write_record(game.match.rules, game.setup, game.actions()) | {
        "players": [str(seat.participant.member) for seat in seats],
        "started": game.started_at.isoformat(timespec="seconds"),
        "leg": game.leg,
    }
    if game.adjudication:
        record["adjudicated"] = game.adjudication
    if game.status == Game.Status.CALLED_OFF:
        record["called_off"] = game.match.status
    return record


def public_record(game: Game) -> dict[str, Json]:
    if game.is_playing:
        raise Forbidden(_("A game’s record can be downloaded once the game is over."))
    return record_of(game)

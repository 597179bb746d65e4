"""What a match's socket sends. Each message is built for one viewer from what they may see."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from games.play.models import Game, Match, Move, Participant
from games.play.models.games import MILLISECOND
from games.play.store.live_game import LiveGame
from games.ratings.models import ResultLine
from games.rules.contract import Json
from games.rules.matches import seat_in_leg
from games.rules.phrases import coded

# The position of everyone who holds no seat.
SPECTATOR = 0


def state_messages(match: Match, now: datetime, leg: int | None = None) -> dict[int, Json]:
    """The whole of a match and of one leg, the latest by default, for each position."""
    return describe_state(match, match.read_players(), match.read_games(), now, leg)


def describe_state(
    match: Match,
    players: Sequence[Participant],
    games: Sequence[Game],
    now: datetime,
    leg: int | None = None,
) -> dict[int, Json]:
    now = match.paused_at or now
    game = next((game for game in games if game.leg == (leg or match.leg)), None)
    shared = {"type": "state", "version": match.version, "match": _match(match, players, now)}
    shared["legs"] = [_leg(match, each) for each in games]
    if game is None:
        viewers = range(SPECTATOR, match.players + 1)
        return {viewer: shared | {"you": viewer, "game": None} for viewer in viewers}
    live = LiveGame.of(game)
    log = [_entry(each.number, each.seat, each.text) for each in game.read_log()]
    public = {"leg": game.leg, "log": log, **_progress(live, now)}
    return {
        viewer: shared | {"you": viewer, "game": public | {"view": view}}
        for viewer, view in enumerate(_views(live))
    }


def move_messages(game: Game, state: Any, move: Move, now: datetime) -> dict[int, Json]:
    return judged_messages(LiveGame.of(game, state), move.seat, move.text, now)


def judged_messages(game: LiveGame, seat: int, text: str, now: datetime) -> dict[int, Json]:
    """A game's latest move, for each position."""
    entry = _entry(game.move_count, seat, text)
    shared = {"type": "move", "version": game.version, "entry": entry, "begun": game.begun}
    shared |= _progress(game, now)
    return {viewer: shared | {"view": view} for viewer, view in enumerate(_views(game))}


def seat_of_viewer(game: Game, position: int) -> int | None:
    return None if position == SPECTATOR else game.match.seat_of(position, game.leg)


def _entry(number: int, seat: int, text: str) -> Json:
    return {"number": number, "seat": seat, "text": text, **coded(text)}


def _views(game: LiveGame) -> list[Json]:
    """The spectators', then each position's."""
    seats = (seat_in_leg(each, game.leg, game.players) for each in range(1, game.players + 1))
    return game.rules.views(game.state, [None, *seats])


def _match(match: Match, participants: Sequence[Participant], now: datetime) -> Json:
    rated = ResultLine.objects.filter(result=match.rated_result_id) if match.rated_result_id else ()
    lines = {line.member_id: line for line in rated}
    return {
        "status": match.status,
        "official": match.official,
        "begun": match.begun,
        "paused": match.paused_at is not None,
        "is_ruled": match.is_ruled,
        "leg": match.leg,
        "legs": match.legs,
        "is_booked": match.is_booked,
        "next_leg_ms": _until(match.next_leg_at, now),
        "players": [_player(each, lines.get(each.member_id)) for each in participants],
    }


def _player(participant: Participant, line: ResultLine | None) -> Json:
    member = participant.member
    return {
        "position": participant.position,
        "name": str(member),
        "url": member.get_absolute_url(),
        "rating": round(line.before) if line and line.before else participant.rating,
        "rating_change": line.change if line else None,
        "arrived": participant.arrived,
        "ready": participant.ready,
        "forfeited": participant.forfeited,
        "game_points": participant.game_points,
        "score": participant.score,
        "rank": participant.rank,
    }


def _leg(match: Match, game: Game) -> Json:
    outcome = game.outcome()
    positions = {match.seat_of(each, game.leg): each for each in range(1, match.players + 1)}
    seats = [
        {
            "position": positions[seat],
            "role": match.rules.role(seat),
            "role_told": coded(match.rules.role(seat)),
            "rank": outcome and outcome.seats[seat - 1].rank,
            "score": outcome and outcome.seats[seat - 1].score,
            "moves": game.moves_made[seat - 1] if outcome else None,
        }
        for seat in sorted(positions)
    ]
    return {
        "leg": game.leg,
        "url": game.get_absolute_url(),
        "status": game.status,
        "reason": outcome and outcome.reason,
        "reason_told": outcome and coded(outcome.reason),
        "conceded": bool(outcome and outcome.conceded),
        # Whoever has not come is put out at the moment that it starts.
        "missed": game.leg > 1 and game.ended_at == game.started_at and game.move_count == 1,
        "seats": seats,
    }


def _progress(game: LiveGame, now: datetime) -> dict[str, Json]:
    clock = game.clock
    seats = range(1, game.players + 1)
    return {
        "turn": game.turn,
        "out": list(game.seats_out),
        "clock": clock
        and {
            "running": clock.running,
            "remaining_ms": [max(0, clock.left(seat, now) // MILLISECOND) for seat in seats],
            "first_move_ms": _until(game.deadline, now)
            if game.turn and not clock.running
            else None,
        },
    }


def _until(moment: datetime | None, now: datetime) -> int | None:
    """Times go out as lengths, so that a phone whose clock is wrong still counts down right."""
    return None if moment is None else max(0, (moment - now) // MILLISECOND)

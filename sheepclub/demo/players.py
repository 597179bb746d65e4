"""Stand-in players who differ in skill, so that the demo's ladder has a shape."""

from datetime import datetime, timedelta
from random import Random
from typing import Any

from games.play.actions.moves import play_move
from games.play.actions.openings import start_leg_if_due
from games.play.models import Match
from games.rules.contract import Action, Json, Rules
from games.rules.wooly_bully.contest import Contest
from games.rules.wooly_bully.lone_wolf import LoneWolf
from games.rules.wooly_bully.plain_player import choose


def choose_move(rules: Rules[Any], state: Any, seat: int, foresight: int, chance: Random) -> Json:
    """At Shepherds and Wolf, any move that wins or at least does not lose within `foresight`."""
    moves = rules.legal_moves(state, seat)
    chance.shuffle(moves)
    if isinstance(state, Contest):
        return choose(state, seat, chance).written()
    if isinstance(state, LoneWolf):
        return max(moves, key=lambda move: state.table.neighbours(tuple(move.get("at", (0, 0)))))
    return max(moves, key=lambda move: _worth(rules, state, Action(seat, move), foresight))


def _worth(rules: Rules[Any], state: Any, action: Action, plies: int) -> int:
    if plies == 0:
        return 0
    after = rules.apply(state, action)
    if outcome := rules.outcome(after):
        return 1 if outcome.seats[action.seat - 1].rank == 1 else -1
    opponent = rules.turn(after) or 0
    replies = rules.legal_moves(after, opponent)
    return -max(_worth(rules, after, Action(opponent, reply), plies - 1) for reply in replies)


def play_out(
    match: Match, skills: dict[int, int], now: datetime, chance: Random, moves: int = 1000
) -> datetime:
    """Play a match to its end, or for a number of moves. Returns the time by then."""
    members = {each.position: each.member_id for each in match.participants.all()}
    for _ in range(moves):
        match.refresh_from_db()
        if not match.is_playing:
            break
        if match.next_leg_at:
            now = match.next_leg_at
            start_leg_if_due(match.pk, now)
            continue
        game = match.games.get(leg=match.leg)
        seat = game.turn or 0
        member_id = next(members[at] for at in members if match.seat_of(at, game.leg) == seat)
        move = choose_move(match.rules, game.state(), seat, skills[member_id], chance)
        now += timedelta(seconds=chance.uniform(1, 9))
        play_move(match.pk, member_id, game.leg, game.move_count, move, now)
    return now

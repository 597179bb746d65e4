"""The bots stand in for the demo's members. They differ in skill, so the ladders have a shape."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from random import Random
from typing import Any

from games.bots.arena import Chooser, play_game
from games.bots.catalogue import bots_for
from games.bots.contract import Sight
from games.play.actions.moves import play_move
from games.play.actions.openings import start_leg_if_due
from games.play.models import Match
from games.rules.contract import STANDARD, Json, Rules
from games.rules.matches import Leg, score_match, seat_in_leg
from games.rules.verdicts import Verdict
from games.rules.wooly_bully.lone_wolf import LoneWolf


def stand_in(rules: Rules[Any], skill: int) -> Chooser:
    """Never the strongest, which is too good for one game and too slow for the other."""
    bots = bots_for(rules.key)[:-1]
    return bots[min(skill, len(bots) - 1)].choose


def on_a_real_board(rules: Rules[Any], skills: Sequence[int], chance: Random) -> Verdict:
    """A match that is really played, but of which only the result is kept."""
    legs, count = [], len(skills)
    for leg in range(1, rules.legs + 1):
        seated = sorted(range(count), key=lambda at: seat_in_leg(at + 1, leg, count))
        players = [stand_in(rules, skills[at]) for at in seated]
        *_before, (_action, end) = play_game(
            rules, rules.deal(STANDARD, count, (), chance), players, chance
        )
        outcome = rules.outcome(end)
        assert outcome
        legs.append(Leg(outcome, [0] * count))
    return Verdict(tuple(score_match(legs, False)))


def play_out(
    match: Match, skills: Mapping[int, int], now: datetime, chance: Random, moves: int = 1000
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
        move = _choose(match, game.state(), seat, skills[member_id], chance)
        now += timedelta(seconds=chance.uniform(1, 9))
        play_move(match.pk, member_id, game.leg, game.move_count, move, now)
    return now


def _choose(match: Match, state: Any, seat: int, skill: int, chance: Random) -> Json:
    rules = match.rules
    if isinstance(state, LoneWolf):
        moves = rules.legal_moves(state, seat)
        chance.shuffle(moves)
        return max(moves, key=lambda move: state.table.neighbours(tuple(move.get("at", (0, 0)))))
    return stand_in(rules, skill)(
        Sight(match.variant, match.options, seat, rules.view(state, seat)), chance
    )

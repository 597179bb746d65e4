"""The bots stand in for the demo's members. They differ in skill, so the ladders have a shape."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from random import Random
from typing import Any

from games.bots.arena import Chooser
from games.bots.catalogue import bots_for
from games.bots.contract import Sight
from games.play.actions.moves import play_move
from games.play.actions.openings import start_leg_if_due
from games.play.models import Match
from games.rules.contract import Json, Rules
from games.rules.verdicts import Verdict
from games.rules.wooly_bully.lone_wolf import LoneWolf
from tournaments.forms.desk import verdict_for


def stand_in(rules: Rules[Any], skill: int) -> Chooser:
    """Never the strongest, which is too good for one game and too slow for the other."""
    bots = bots_for(rules.key)[:-1]
    return bots[min(skill, len(bots) - 1)].choose


def on_a_real_board(match: Match, skills: Sequence[int], chance: Random) -> Verdict:
    """A result that favours the skilled. Only the result is kept, so no game need be played."""
    if match.legs == 1:
        scores = (max(0, round(chance.gauss(8 + skill, 3))) for skill in skills)
        return verdict_for(match, " ".join(map(str, scores)))
    lead = chance.gauss(skills[0] - skills[1], 2)
    if abs(lead) > 0.7:
        return verdict_for(match, "2-0" if lead > 0 else "0-2")
    if match.quicker_win:
        return verdict_for(match, "1*-1" if lead > 0 else "1-1*")
    return verdict_for(match, "1-1")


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

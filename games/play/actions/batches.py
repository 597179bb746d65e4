"""What follows a leg, for several matches in one transaction that reads each table once.

Both actions say which matches they dealt with. The caller takes the rest to the ordinary action,
which waits for its lock and gives its reason for refusing.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import prefetch_related_objects

from games.play.actions.endings import end_leg
from games.play.actions.locks import own_among
from games.play.actions.openings import take_readiness
from games.play.models import Game, Match, Move, Participant
from games.rules.errors import Refused


class Ready(NamedTuple):
    match_id: int
    member_id: int | None
    leg: int


class Locked(NamedTuple):
    match: Match
    players: list[Participant]
    games: list[Game]


@transaction.atomic
def end_played_out_legs(match_ids: Sequence[int]) -> set[int]:
    """Only those on one ladder, since two batches could lock two ladders in opposite orders."""
    locked = list(_lock_those_free(match_ids).values())
    ladders = [(each.match.game, each.match.variant) for each in locked]
    taken = [each for each, ladder in zip(locked, ladders, strict=True) if ladder == ladders[0]]
    for match, players, games in taken:
        if match.is_playing and games and (game := games[-1]).is_playing and game.turn is None:
            outcome = match.rules.outcome(game.state())
            assert outcome, "a game with no seat in turn is over"
            end_leg(game, outcome, game.read_log()[-1].played_at, players, games)
    return {each.match.pk for each in taken}


@transaction.atomic
def declare_all_ready(asked: Sequence[Ready], now: datetime) -> set[Ready]:
    locked, taken = _lock_those_free([each.match_id for each in asked]), set()
    for ready in asked:
        if ready.match_id in locked:
            match, players, games = locked[ready.match_id]
            with suppress(Refused):
                own = own_among(players, ready.member_id)
                take_readiness(match, own, ready.leg, now, players, games)
                taken.add(ready)
    return taken


def _lock_those_free(match_ids: Collection[int]) -> dict[int, Locked]:
    free = Match.objects.filter(pk__in=match_ids).select_for_update(skip_locked=True)
    locked = {match.pk: Locked(match, [], []) for match in free}
    for player in Participant.objects.filter(match__in=list(locked)).select_related("member"):
        player.match = locked[player.match_id].match
        locked[player.match_id].players.append(player)
    for game in Game.objects.filter(match__in=list(locked)):
        game.match = locked[game.match_id].match
        locked[game.match_id].games.append(game)
    Move.attach_logs([each.games[-1] for each in locked.values() if each.games])
    prefetch_related_objects([each.match for each in locked.values()], "bookings")
    return locked

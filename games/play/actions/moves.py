"""Moves, resignations and flags under the match's lock: check the clock, judge, append, publish.

A socket's ordinary move takes the shorter way of `move_queue`, with the same judge.
"""

import json
from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from games.play.actions import endings
from games.play.actions.announce import announce_move, refresh_players
from games.play.actions.endings import (
    abort_match,
    end_leg_if_over,
    forfeit_match,
    lock_and_end_played_out,
    lock_own_and_end_played_out,
)
from games.play.actions.locks import require_unpaused
from games.play.actions.notify import all_but, call_to_move, tell_players
from games.play.models import Game, Match
from games.play.store.live_game import LiveGame
from games.rules.clocks import NO_TIME
from games.rules.contract import Action, Exit, Json
from games.rules.errors import Refused


def play_move(
    match_id: int,
    member_id: int | None,
    leg: int,
    after: int,
    move: Json,
    now: datetime,
    lag: timedelta = NO_TIME,
    clock: Callable[[], datetime] | None = None,
) -> int:
    """Play `move`, chosen when the leg had `after` moves, and return its number.

    Sending the same move again returns the same number and changes nothing. Its mover is charged
    up to `now`. With `clock`, the next seat's time runs from when the lock has been obtained.
    """
    number = None
    with transaction.atomic():
        match, participant = lock_own_and_end_played_out(match_id, member_id)
        game, seat = _game(match, leg), match.seat_of(participant.position, leg)
        own_since = None
        if after != game.move_count:
            own_since = game.moves.filter(seat=seat, number__gt=after).first()
        if own_since and not own_since.exit and _same(own_since.move, move):
            return own_since.number
        _require_playing(game)
        crossed = match.rules.may_be_overtaken(move) and after < game.move_count and not own_since
        if after != game.move_count and not crossed:
            raise Refused(_("The position has changed since you chose that move."), "stale")
        locked_at = clock() if clock else now
        too_late = _enforce_deadline(game, now, seat, lag, locked_at) == seat
        if game.is_playing and not too_late:
            number = _append(game, Action(seat, move), now, lag, locked_at)
    if number is None:
        # Raised out here, so that the fallen flag is kept.
        raise Refused(_("Time ran out before that move arrived."), "too-late")
    if game.turn is None:
        endings.end_played_out_leg(match_id)
    return number


@transaction.atomic
def resign(
    match_id: int,
    member_id: int | None,
    leg: int,
    now: datetime,
    clock: Callable[[], datetime] | None = None,
) -> None:
    """Give up a leg. Before the match has begun, that aborts or forfeits all of it."""
    match, participant = lock_own_and_end_played_out(match_id, member_id)
    game = _game(match, leg)
    _require_playing(game)
    seat = match.seat_of(participant.position, leg)
    if seat in game.seats_out:
        raise Refused(_("You are out of this game already."), "over")
    locked_at = clock() if clock else now
    if _enforce_deadline(game, now, locked_at=locked_at) != seat and game.is_playing:
        _leave(game, Action(seat, exit=Exit.RESIGN), now, locked_at)


@transaction.atomic
def abort(match_id: int, member_id: int | None, now: datetime) -> None:
    match, own = lock_own_and_end_played_out(match_id, member_id)
    if match.official:
        raise Refused(_("A tournament match cannot be aborted."))
    # Once anyone has left or stopped, there is something to gain by aborting.
    if match.begun or not match.is_playing or (match.leg and _game(match, match.leg).seats_out):
        raise Refused(_("It is too late to abort this match."), "too-late")
    _call_off(match, now, all_but(match, own.position))


def _call_off(match: Match, now: datetime, positions: Collection[int] | None = None) -> None:
    abort_match(match, now)
    # The players of a live game have its board open.
    if match.pace != Match.Pace.LIVE and not match.is_practice and match.players > 1:
        tell_players(match, "called-off", match.get_absolute_url(), now, positions)


@transaction.atomic
def enforce_deadline(match_id: int, now: datetime) -> None:
    match = lock_and_end_played_out(match_id)
    if not match.paused_at:
        _enforce_deadline(_game(match, match.leg), now)


def put_out(match: Match, positions: Collection[int], now: datetime) -> None:
    """Of a leg that has just started without them. The caller holds the lock."""
    game = _game(match, match.leg)
    for position in sorted(positions):
        _leave(game, Action(match.seat_of(position, game.leg), exit=Exit.TIME), now)


def _game(match: Match, leg: int) -> Game:
    if not 1 <= leg <= match.leg:
        raise Refused(_("Leg %(leg)d has not started.") % {"leg": leg}, "stale")
    return match.read_games(leg=leg)[0]


def _require_playing(game: Game) -> None:
    if not game.is_playing:
        raise Refused(_("That game is over."), "over")
    require_unpaused(game.match)


def _same(stored: Json, sent: Json) -> bool:
    # Not ==, for which true equals 1.
    return json.dumps(stored, sort_keys=True) == json.dumps(sent, sort_keys=True)


def _enforce_deadline(
    game: Game,
    now: datetime,
    mover: int | None = None,
    lag: timedelta = NO_TIME,
    locked_at: datetime | None = None,
) -> int | None:
    """Put the seat in turn out of the game if its time is up, and return that seat."""
    seat = game.turn
    if seat is None or not LiveGame.of(game).is_overdue(now, mover, lag):
        return None
    if game.match.has_bots and game.seats.filter(number=seat).exclude(participant__member__bot=""):
        # A bot is only ever late because the site's worker was down.
        return None
    _leave(game, Action(seat, exit=Exit.TIME), now, locked_at)
    return seat


def _leave(game: Game, action: Action, now: datetime, locked_at: datetime | None = None) -> None:
    match = game.match
    if not match.begun:
        absent = _absent_positions(game, action)
        if match.players - len(absent) < 2:
            if match.official:
                _forfeit(game, action, absent, now)
            else:
                _call_off(match, now)
            return
    # Someone who looks at their hand and resigns has played, and is rated. A no-show has not.
    if action.exit is Exit.TIME and game.leg == 1 and not game.moves_made[action.seat - 1]:
        match.participants.filter(position=action.seat).update(forfeited=True)
        if match.players > 1:
            tell_players(match, "missed", _page_of_forfeit(match), now, [action.seat])
    _append(game, action, now, NO_TIME, locked_at or now)
    end_leg_if_over(game, now)


def _forfeit(game: Game, leaving: Action, absent: set[int], now: datetime) -> None:
    match, were_out = game.match, set(game.seats_out)
    forfeit_match(match, absent, now)
    # An open tab counts as having come, so they may know nothing of it.
    present, path = set(range(1, match.players + 1)) - absent, _page_of_forfeit(match)
    if leaving.exit is Exit.TIME:
        tell_players(match, "missed", path, now, absent - were_out)
    tell_players(match, "walkover", path, now, present)


def _page_of_forfeit(match: Match) -> str:
    return match.times_url if match.bookings.exists() else match.get_absolute_url()


def _absent_positions(game: Game, leaving: Action) -> set[int]:
    """In leg one a position is a seat. Not having arrived only counts once time has run out."""
    gone = {leaving.seat, *game.moves.exclude(exit="").values_list("seat", flat=True)}
    if leaving.exit is Exit.TIME:
        not_here = game.match.participants.filter(arrived=False)
        gone |= {each.position for each in not_here if not game.moves_made[each.position - 1]}
    return gone


def _append(game: Game, action: Action, now: datetime, lag: timedelta, locked_at: datetime) -> int:
    before = LiveGame.of(game)
    judged = before.judge(action, now, lag)
    after = judged.game.handed_on(locked_at)
    after.copy_to(game)
    game.save(update_fields=Game.PROGRESS)
    move = game.moves.create(
        number=after.move_count,
        seat=action.seat,
        move=action.move,
        exit=action.exit or "",
        text=judged.text,
        played_at=now,
    )
    announce_move(game, after.state, move, locked_at)
    if after.turn and after.seats_out != before.seats_out:
        refresh_players(game.match)
    if after.turn != before.turn:
        call_to_move(game, now)
    return move.number

"""The one write path of a game: lock, check the clock, apply, append, commit, then publish."""

import json
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from games.live import rows
from games.live.writers import write
from games.play.actions import recent
from games.play.actions.announce import announce_move, refresh_players
from games.play.actions.endings import (
    abort_match,
    end_leg_if_over,
    forfeit_match,
    lock_and_end_played_out,
    lock_own_and_end_played_out,
)
from games.play.actions.locks import require_unpaused
from games.play.actions.notify import call_to_move, tell_players
from games.play.actions.turns import keep_state
from games.play.models import Game, Match, Move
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
) -> int:
    """Play `move`, chosen when the leg had `after` moves, and return its number.

    Sending the same move again returns the same number and changes nothing.
    """
    with transaction.atomic():
        game, seats = held = _lock_own_game(match_id, member_id, leg)
        match, seat = game.match, seats[member_id]
        own_since = None
        if after != game.move_count:
            own_since = game.moves.filter(seat=seat, number__gt=after).first()
        if own_since and not own_since.exit and _same(own_since.move, move):
            return own_since.number
        _require_playing(game)
        crossed = match.rules.may_be_overtaken(move) and after < game.move_count and not own_since
        if after != game.move_count and not crossed:
            raise Refused(_("The position has changed since you chose that move."), "stale")
        too_late = _enforce_deadline(game, now, mover=seat, lag=lag) == seat
        if game.is_playing and not too_late:
            number = _append(game, Action(seat, move), now, lag)
            if game.turn:
                recent.keep(held)
            else:
                # Scoring and rating take several times as long, and the move can be shown first.
                write.afterwards(_end_leg, match_id)
            return number
    # Raised out here, so that the fallen flag is kept.
    raise Refused(_("Time ran out before that move arrived."), "too-late")


@transaction.atomic
def resign(match_id: int, member_id: int | None, leg: int, now: datetime) -> None:
    """Give up a leg. Before the match has begun, that aborts or forfeits all of it."""
    match, participant = lock_own_and_end_played_out(match_id, member_id)
    game = _game(match, leg)
    _require_playing(game)
    seat = match.seat_of(participant.position, leg)
    if seat in game.seats_out:
        raise Refused(_("You are out of this game already."), "over")
    if _enforce_deadline(game, now) != seat and game.is_playing:
        _leave(game, Action(seat, exit=Exit.RESIGN), now)


@transaction.atomic
def abort(match_id: int, member_id: int | None, now: datetime) -> None:
    match, _participant = lock_own_and_end_played_out(match_id, member_id)
    if match.official:
        raise Refused(_("A tournament match cannot be aborted."))
    # Once anyone has left or stopped, there is something to gain by aborting.
    if match.begun or not match.is_playing or (match.leg and _game(match, match.leg).seats_out):
        raise Refused(_("It is too late to abort this match."), "too-late")
    abort_match(match, now)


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


@transaction.atomic
def _end_leg(match_id: int) -> None:
    """Taking the lock does it."""
    lock_and_end_played_out(match_id)


def _lock_own_game(match_id: int, member_id: int | None, leg: int) -> recent.Recent:
    held = recent.take(match_id, leg)
    if held and member_id in held.seats:
        return held
    match, participant = lock_own_and_end_played_out(match_id, member_id)
    seats = {member_id: match.seat_of(participant.position, leg)}
    return recent.Recent(_game(match, leg), seats | (held.seats if held else {}))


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
    game: Game, now: datetime, mover: int | None = None, lag: timedelta = NO_TIME
) -> int | None:
    """Put the seat in turn out of the game if its time is up, and return that seat."""
    seat, clock = game.turn, game.clock
    if seat is None or clock is None or game.deadline is None:
        return None
    if mover is not None and mover == clock.running:
        # The deadline allows for the greatest lag, but this move's own is known.
        is_late = clock.left(seat, now, lag) < NO_TIME
    else:
        is_late = game.deadline <= now
    if not is_late:
        return None
    if game.match.has_bots and game.seats.filter(number=seat).exclude(participant__member__bot=""):
        # A bot is only ever late because the site's worker was down.
        return None
    _leave(game, Action(seat, exit=Exit.TIME), now)
    return seat


def _leave(game: Game, action: Action, now: datetime) -> None:
    match = game.match
    if not match.begun:
        absent = _absent_positions(game, action)
        if match.players - len(absent) < 2:
            if match.official:
                _forfeit(game, action, absent, now)
            else:
                abort_match(match, now)
            return
    # Someone who looks at their hand and resigns has played, and is rated. A no-show has not.
    if action.exit is Exit.TIME and game.leg == 1 and not game.moves_made[action.seat - 1]:
        match.participants.filter(position=action.seat).update(forfeited=True)
    _append(game, action, now)
    end_leg_if_over(game, now)


def _forfeit(game: Game, leaving: Action, absent: set[int], now: datetime) -> None:
    match, were_out = game.match, set(game.seats_out)
    forfeit_match(match, absent, now)
    # An open tab counts as having come, so they may know nothing of it.
    if leaving.exit is Exit.TIME and match.bookings.exists():
        present = set(range(1, match.players + 1)) - absent
        tell_players(match, "missed", match.times_url, now, absent - were_out)
        tell_players(match, "walkover", match.times_url, now, present)


def _absent_positions(game: Game, leaving: Action) -> set[int]:
    """In leg one a position is a seat. Not having arrived only counts once time has run out."""
    gone = {leaving.seat, *game.moves.exclude(exit="").values_list("seat", flat=True)}
    if leaving.exit is Exit.TIME:
        not_here = game.match.participants.filter(arrived=False)
        gone |= {each.position for each in not_here if not game.moves_made[each.position - 1]}
    return gone


def _append(game: Game, action: Action, now: datetime, lag: timedelta = NO_TIME) -> int:
    match, rules = game.match, game.match.rules
    state = rules.apply(game.state(), action)
    game.move_count += 1
    move = rows.new(
        Move,
        game_id=game.pk,
        number=game.move_count,
        seat=action.seat,
        move=action.move,
        exit=action.exit or "",
        text=rules.describe(state, action),
        played_at=now,
    )
    rows.insert(move)
    if not action.exit:
        game.moves_made[action.seat - 1] += 1
        match.begun |= sum(map(bool, game.moves_made)) >= min(2, match.players)
    in_turn = action.seat == game.turn and not action.exit
    turn_ended = in_turn and rules.ends_turn(action.move)
    were_out, was_in_turn = game.seats_out, game.turn
    keep_state(game, state, now, lag if in_turn else NO_TIME, turn_ended)
    rows.update(game, *Game.PROGRESS)
    announce_move(game, state, move, now)
    if game.turn and game.seats_out != were_out:
        refresh_players(match)
    if game.turn != was_in_turn:
        call_to_move(game, now)
    return move.number

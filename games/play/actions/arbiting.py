"""What an arbiter can do to a game in progress. The caller has checked their right to."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from games.play.actions import bookings
from games.play.actions.announce import (
    announce_in_bulk,
    announce_progress,
    announce_state,
    refresh_players,
)
from games.play.actions.endings import end_leg, lock_and_end_played_out
from games.play.models import Game, Match
from games.play.models.games import MILLISECOND
from games.rules.errors import Refused
from games.rules.matches import adjudicated


@transaction.atomic
def pause(match_id: int, now: datetime) -> None:
    """Time stands still for a paused match: its deadlines are moved on when it resumes."""
    match = lock_and_end_played_out(match_id)
    if match.is_playing and match.paused_at is None:
        match.paused_at = now
        announce_state(match, now)
        refresh_players(match)


@transaction.atomic
def resume(match_id: int, now: datetime) -> None:
    match = lock_and_end_played_out(match_id)
    if match.paused_at is None:
        return
    stood, match.paused_at = now - match.paused_at, None
    if match.next_leg_at:
        match.next_leg_at += stood
    for game in match.games.filter(status=Game.Status.PLAYING):
        game.clock_since += stood
        if game.deadline:
            game.deadline += stood
        game.save()
    bookings.give_back(match, stood, now)
    announce_progress(match, now)


def pause_all(matches: Sequence[Match], now: datetime) -> None:
    """As `pause`, in a few queries. The matches are in play, and the caller holds their locks."""
    running = [each for each in matches if each.paused_at is None]
    Match.objects.filter(pk__in=[each.pk for each in running]).update(paused_at=now)
    announce_in_bulk(running)


def resume_all(matches: Sequence[Match], now: datetime) -> None:
    """The reverse of `pause_all`. Only matches with a booking or a bot to see to go one by one."""
    by_stop = defaultdict(list)
    for match in matches:
        if match.is_booked or match.has_bots:
            resume(match.pk, now)
        elif match.paused_at:
            by_stop[now - match.paused_at].append(match)
    for stood, alike in by_stop.items():
        ids = [each.pk for each in alike]
        games = Game.objects.filter(match__in=ids, status=Game.Status.PLAYING)
        games.update(clock_since=F("clock_since") + stood, deadline=F("deadline") + stood)
        Match.objects.filter(pk__in=ids).update(
            paused_at=None, next_leg_at=F("next_leg_at") + stood
        )
        announce_in_bulk(alike)


@transaction.atomic
def add_time(match_id: int, positions: Collection[int], extra: timedelta, now: datetime) -> None:
    match = lock_and_end_played_out(match_id)
    game = _running_game(match, match.leg)
    if game.deadline is None:
        raise Refused(_("This game has no clock."))
    seats = {match.seat_of(position, game.leg) for position in positions}
    for seat in seats:
        game.remaining_ms[seat - 1] += extra // MILLISECOND
    if game.turn in seats:
        game.deadline += extra
    game.save()
    announce_state(match, now)


@transaction.atomic
def adjudicate(match_id: int, leg: int, places: Sequence[int], now: datetime) -> None:
    """End a leg with each position's place. The match goes on to its next leg, if it has one."""
    match = lock_and_end_played_out(match_id)
    game = _running_game(match, leg)
    by_seat = {match.seat_of(position, leg): place for position, place in enumerate(places, 1)}
    outcome = adjudicated([by_seat[seat] for seat in sorted(by_seat)])
    game.adjudication = [seat.rank for seat in outcome.seats]
    match.begun = True
    end_leg(game, outcome, match.paused_at or now)


def _running_game(match: Match, leg: int) -> Game:
    game = match.games.filter(leg=leg, status=Game.Status.PLAYING).first()
    if game is None:
        raise Refused(_("That game is not being played."), "over")
    return game

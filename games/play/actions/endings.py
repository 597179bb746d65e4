"""Ending a leg or a match, under the match's lock.

A leg is played out once its last move is stored, and is ended a moment later. An action that
depends on how a match stands begins by ending such a leg, so that it never finds one half over.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import F, QuerySet

from games.play.actions import bookings
from games.play.actions.announce import announce_in_bulk, announce_progress
from games.play.actions.locks import lock_match, lock_matches, lock_own_match
from games.play.actions.notify import tell_players, tell_those_gone
from games.play.actions.rating import rate
from games.play.models import Game, Match, Participant, Seat
from games.rules.contract import Outcome
from games.rules.matches import Leg, Placing, score_forfeit, score_match
from games.rules.verdicts import Verdict

UNRATED = Verdict()
UNPLACED = {"rank": None, "game_points": 0, "score": None}
STOPPED = ("status", "ended_at", "adjudication", "turn", *Game.CLOCK)


@transaction.atomic
def end_played_out_leg(match_id: int) -> None:
    """What follows a leg's last move. After a crash, the sweep does it."""
    end_leg_if_played_out(lock_match(match_id))


def lock_and_end_played_out(match_id: int) -> Match:
    match = lock_match(match_id)
    end_leg_if_played_out(match)
    return match


def lock_own_and_end_played_out(match_id: int, member_id: int | None) -> tuple[Match, Participant]:
    match, participant = lock_own_match(match_id, member_id)
    version = match.version
    end_leg_if_played_out(match)
    if match.version != version:
        participant.refresh_from_db(fields=["game_points", "score", "rank", "arrived", "ready"])
    return match, participant


def lock_all_and_end_played_out(matches: QuerySet[Match]) -> list[Match]:
    locked = lock_matches(matches)
    played_out = Game.objects.filter(match__in=matches, status=Game.Status.PLAYING, turn=None)
    waiting = set(played_out.values_list("match_id", flat=True))
    for match in locked:
        if match.pk in waiting:
            end_leg_if_played_out(match)
    return locked


def end_leg_if_played_out(match: Match) -> None:
    """As of its last move, however long ago that was."""
    if not (match.is_playing and match.leg) or match.is_between_legs:
        return
    for game in match.games.filter(status=Game.Status.PLAYING, turn=None):
        end_leg_if_over(
            game, game.moves.values_list("played_at", flat=True).get(number=game.move_count)
        )


def end_leg_if_over(game: Game, now: datetime) -> None:
    if outcome := game.match.rules.outcome(game.state()):
        end_leg(game, outcome, now)


def end_leg(
    game: Game,
    outcome: Outcome,
    now: datetime,
    players: list[Participant] | None = None,
    games: Sequence[Game] | None = None,
) -> None:
    """A caller that has the match's players or games, as they now stand, saves reading them."""
    match = game.match
    _close(game, Game.Status.FINISHED, now)
    for number, result in enumerate(outcome.seats, start=1):
        Seat.objects.filter(game=game, number=number).update(rank=result.rank)
    games = games or (match.read_games() if game.leg > 1 else [game])
    placings = _placings(match, games)
    if match.leg < match.legs:
        bookings.await_next_leg(match, now)
        # Waiting for a booked time has changed them.
        players = None if match.is_booked else players
        announce_progress(match, now, _place(match, placings, False, players), games)
    else:
        finish_match(match, placings, now, games, players)
        if not game.adjudication:
            tell_those_gone(game, now)


def finish_match(
    match: Match,
    placings: Sequence[Placing],
    now: datetime,
    games: Sequence[Game] | None = None,
    players: list[Participant] | None = None,
) -> None:
    """Store and rate a played result, in the same transaction so that it is rated once."""
    players = _place(match, placings, players=players)
    absent = frozenset(each.position for each in players if each.forfeited)
    _end(match, Match.Status.FINISHED, now, Verdict(tuple(placings), absent), players, games)


def forfeit_match(match: Match, absent: Collection[int], now: datetime) -> None:
    """End a match that never began, against the players in the `absent` positions."""
    match.participants.filter(position__in=absent).update(forfeited=True)
    present = [position not in absent for position in range(1, match.players + 1)]
    _place(match, score_forfeit(present, match.legs))
    _end(match, Match.Status.FORFEITED, now)


def abort_match(match: Match, now: datetime) -> None:
    _end(match, Match.Status.ABORTED, now)


def void_match(match: Match, now: datetime) -> None:
    if match.is_booked:
        tell_players(match, "called-off", match.times_url, now)
    match.participants.update(**UNPLACED)
    _end(match, Match.Status.VOID, now)


def void_together(matches: Mapping[int, Match], now: datetime) -> None:
    """By id, in a few queries. They are in play and have no bookings, so nothing is rated yet."""
    games = list(Game.objects.filter(match__in=list(matches), status=Game.Status.PLAYING))
    for game in games:
        game.match = matches[game.match_id]
        _stop(game, Game.Status.CALLED_OFF, game.match.paused_at or now)
    # As an upsert, which is many times faster than bulk_update.
    Game.objects.bulk_create(
        games, update_conflicts=True, unique_fields=["id"], update_fields=STOPPED
    )
    Participant.objects.filter(match__in=list(matches)).update(**UNPLACED, forfeited=False)
    reviewed = [pk for pk, each in matches.items() if each.rules.is_solved and each.leg]
    Match.objects.filter(pk__in=reviewed).update(awaits_review=True)
    Match.objects.filter(pk__in=list(matches)).update(
        status=Match.Status.VOID,
        is_ruled=F("online"),
        ended_at=now,
        **dict.fromkeys(("next_leg_at", "paused_at", "bots_due_at", "provisional")),
    )
    announce_in_bulk(list(matches.values()))


def reopen_match(match: Match, leg: int) -> None:
    """Go back to before a leg that was never really played."""
    match.games.filter(leg__gte=leg).delete()
    match.status, match.leg, match.ended_at = Match.Status.PLAYING, leg - 1, None
    match.participants.update(**UNPLACED, forfeited=False)
    if match.leg:
        _place(match, _placings(match, match.read_games()), final=False)
    match.rated_as = None
    rate(match, UNRATED)


def _placings(match: Match, games: Sequence[Game]) -> Sequence[Placing]:
    outcomes = ((each.outcome(), each.moves_made) for each in games)
    legs = [Leg(outcome, moves_made) for outcome, moves_made in outcomes if outcome]
    return score_match(legs, match.quicker_win)


def _place(
    match: Match,
    placings: Sequence[Placing],
    final: bool = True,
    players: list[Participant] | None = None,
) -> list[Participant]:
    participants = players or match.read_players()
    for participant, placing in zip(participants, placings, strict=True):
        placed = placing.game_points, placing.score, placing.rank if final else None
        if placed != (participant.game_points, participant.score, participant.rank):
            participant.game_points, participant.score, participant.rank = placed
            participant.save(update_fields=["game_points", "score", "rank"])
    return participants


def _end(
    match: Match,
    status: Match.Status,
    now: datetime,
    verdict: Verdict = UNRATED,
    players: Sequence[Participant] | None = None,
    games: Sequence[Game] | None = None,
) -> None:
    if games is None:
        games = match.read_games() if match.leg else []
    for game in games:
        if game.is_playing:
            _close(game, Game.Status.CALLED_OFF, match.paused_at or now)
    # A corrected result keeps its place in time, and so in the order of the ratings.
    match.ended_at = match.ended_at or now
    match.status, match.next_leg_at, match.paused_at = status, None, None
    match.provisional = match.rated_as = None
    match.awaits_review = match.rules.is_solved and match.leg > 0
    bookings.close(match, match.legs, now)
    rate(match, verdict, players)
    announce_progress(match, now, players, games)


def _close(game: Game, status: Game.Status, now: datetime) -> None:
    _stop(game, status, now)
    game.save(update_fields=STOPPED)


def _stop(game: Game, status: Game.Status, now: datetime) -> None:
    if clock := game.clock:
        game.keep_clock(clock.stop(now))
    game.status, game.ended_at, game.turn, game.deadline = status, now, None, None

"""Results that do not come from moves: those played on a real board, and an organiser's rulings."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from games.play.actions.announce import announce_progress
from games.play.actions.endings import (
    finish_match,
    forfeit_match,
    lock_all_and_end_played_out,
    lock_and_end_played_out,
    void_match,
    void_together,
)
from games.play.actions.notify import tell_of_ruling
from games.play.actions.openings import create_matches
from games.play.actions.rating import rate
from games.play.models import Booking, Match, Terms
from games.players.models import Member
from games.players.permissions import require_organiser
from games.ratings.models import Result
from games.rules.errors import Refused
from games.rules.matches import ranks_of
from games.rules.verdicts import Verdict


@transaction.atomic
def decide(match_id: int, verdict: Verdict, now: datetime) -> Match:
    """Give a match its result, or another one. A game still being played is called off."""
    match = lock_and_end_played_out(match_id)
    match.is_ruled = match.online
    match.participants.update(forfeited=False)
    if verdict.is_void:
        void_match(match, now)
    elif match.players - len(verdict.absent) < 2:
        forfeit_match(match, verdict.absent, now)
    else:
        match.participants.filter(position__in=verdict.absent).update(forfeited=True)
        finish_match(match, verdict.placings, now)
    return match


@transaction.atomic
def void_all(match_ids: Sequence[int], now: datetime) -> None:
    """As `decide` would, but together for those in play that have no booked time.

    `match_progressed` is not sent for those, so the caller settles their tournament.
    """
    waiting = Match.objects.filter(pk__in=match_ids, status=Match.Status.PLAYING)
    waiting = waiting.exclude(pk__in=Booking.objects.values("match"))
    plain = {each.pk: each for each in lock_all_and_end_played_out(waiting) if each.is_playing}
    if plain:
        void_together(plain, now)
    for match_id in match_ids:
        if match_id not in plain:
            decide(match_id, Verdict(), now)


@transaction.atomic
def correct(match_id: int, verdict: Verdict, version: int, by: Member, now: datetime) -> None:
    """For a match outside any tournament. `version` says which result the organiser saw."""
    require_organiser(by)
    match = lock_and_end_played_out(match_id)
    if match.official or match.players < 2:
        raise Refused(_("The result of this match cannot be changed here."))
    if match.verdict != verdict:
        if match.version != version:
            raise Refused(_("Not saved: this match has just changed. Look again."), "stale")
        before, path = match.verdict, match.get_absolute_url()
        tell_of_ruling(decide(match_id, verdict, now), before, path, by, now, "ruled")


def adjourn(match: Match, provisional: Verdict | None, now: datetime) -> None:
    """Or with None, stop treating it as adjourned. The caller holds the lock."""
    match.provisional = provisional and provisional.dump()
    announce_progress(match, now)


def rate_otherwise(match: Match, verdict: Verdict, now: datetime) -> None:
    """Change what the ladder has, and nothing else. The caller holds the lock."""
    match.rated_as = None if verdict == match.verdict else verdict.dump()
    rate(match, verdict)
    announce_progress(match, now)


@transaction.atomic
def match_for(result_id: int, by: Member) -> Match:
    """An imported result gets a match when it is first corrected."""
    require_organiser(by)
    result = Result.objects.select_for_update().filter(pk=result_id).first()
    if result is None:
        raise Refused(_("That result has been removed."), "gone")
    if match := Match.objects.filter(rated_result=result).first():
        return match
    lines = list(result.lines.select_related("member"))
    terms = Match(game=result.ladder.game, variant=result.ladder.variant, pace=Terms.Pace.UNTIMED)
    ended = {"status": Match.Status.FINISHED, "ended_at": result.played_at, "rated_result": result}
    members = [line.member for line in lines]
    [match] = create_matches(terms, [members], result.played_at, online=False, **ended)
    for line, rank in zip(lines, ranks_of([each.game_points for each in lines]), strict=True):
        placing = {"rank": rank, "game_points": line.game_points, "score": line.score}
        match.participants.filter(member=line.member).update(**placing)
    return match

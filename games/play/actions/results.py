"""Results that do not come from moves: those played on a real board, and an organiser's rulings."""

from collections.abc import Mapping
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from games.play.actions.endings import finish_match, forfeit_match, void_match
from games.play.actions.locks import lock_match
from games.play.actions.openings import create_matches
from games.play.models import Match, Terms
from games.players.models import Member
from games.players.permissions import require_organiser
from games.rules.errors import Refused
from games.rules.matches import Placing, ranks_of
from games.rules.verdicts import Verdict


@transaction.atomic
def decide(match_id: int, verdict: Verdict, now: datetime) -> Match:
    """Give a match its result, or another one. A game still being played is called off."""
    match = lock_match(match_id)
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
def enter_result(
    terms: Terms, game_points: Mapping[Member, float], by: Member, played_at: datetime
) -> Match:
    require_organiser(by)
    points = list(game_points.values())
    at_stake = terms.rules.legs * len(points) * (len(points) - 1) // 2
    if sum(points) != at_stake or min(points) < 0:
        raise Refused(_("The game points must add up to %(total)d.") % {"total": at_stake})
    [match] = create_matches(terms, [list(game_points)], played_at, online=False)
    return decide(match.pk, Verdict(tuple(map(Placing, ranks_of(points), points))), played_at)

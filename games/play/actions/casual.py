"""Casual results from a real board, which count once an opponent confirms them."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from games.live.publish import refresh_members
from games.notices.actions.telling import retract, tell
from games.play.actions.eligibility import lock_members, require_under_daily_limit
from games.play.actions.openings import create_matches, require_seat_count
from games.play.actions.results import decide
from games.play.models import CasualOpponent, CasualResult, Match, Terms
from games.players import limits
from games.players.models import Member
from games.players.permissions import require_approved
from games.rules.errors import Refused
from games.rules.verdicts import Verdict


@transaction.atomic
def record(
    terms: Terms,
    by: Member,
    opponents: Sequence[Member],
    verdict: Verdict,
    played_at: datetime,
    now: datetime,
) -> CasualResult:
    players = [by, *opponents]
    require_seat_count(terms, len(players))
    for member in players:
        require_approved(member)
    if len(set(players)) < len(players) or verdict.absent or len(verdict.placings) != len(players):
        raise Refused(_("Name each player once, with a figure for each."))
    require_under_daily_limit(terms, players, played_at)
    limits.OFFERS.count(by.pk)
    result = CasualResult.objects.create(
        **terms.terms(), by=by, played_at=played_at, result=verdict.dump()
    )
    CasualOpponent.objects.bulk_create(
        CasualOpponent(result=result, member=each) for each in opponents
    )
    tell(opponents, "confirm", _path_of(result), now, who=by.name)
    refresh_members(*(each.pk for each in players))
    return result


@transaction.atomic
def confirm(result_id: int, by: Member) -> Match:
    """By an opponent, or by another organiser, since an opponent may have no login."""
    result = _lock(result_id)
    players = result.members
    if by == result.by or not (by in players or by.is_organiser):
        raise Refused(_("Only an opponent or an organiser can confirm a result."))
    if len(players) != len(result.verdict.placings):
        raise Refused(
            _("One of its players is no longer a member. Reject it, and record it again.")
        )
    lock_members(players)
    require_under_daily_limit(result, players, result.played_at)
    [match] = create_matches(result, [players], result.played_at, online=False)
    result.delete()
    return decide(match.pk, result.verdict, result.played_at)


@transaction.atomic
def reject(result_id: int, by: Member) -> None:
    result = _lock(result_id)
    if by not in result.members and not by.is_organiser:
        raise Refused(_("That result is not yours to reject."))
    result.delete()


def _lock(result_id: int) -> CasualResult:
    result = CasualResult.objects.select_for_update().filter(pk=result_id).first()
    if result is None:
        raise Refused(_("That result has been answered or withdrawn."), "gone")
    refresh_members(*(each.pk for each in result.members))
    retract([each.pk for each in result.members], ["confirm"], _path_of(result))
    return result


def _path_of(result: CasualResult) -> str:
    return f"{reverse('home')}#result-{result.pk}"

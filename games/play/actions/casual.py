"""Casual results from a real board, which count once an opponent confirms them."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.publish import refresh_members, refresh_pages
from games.notices.actions.telling import retract, retract_from_organisers, tell
from games.play.actions.eligibility import lock_members, require_under_daily_limit
from games.play.actions.notify import tell_players
from games.play.actions.openings import create_matches, require_seat_count
from games.play.actions.results import decide
from games.play.models import CasualOpponent, CasualResult, Match, Terms
from games.play.queries import records_alike
from games.players import limits
from games.players.models import Member
from games.players.permissions import require_approved, require_organiser
from games.rules.errors import Refused
from games.rules.matches import Placing
from games.rules.verdicts import Verdict


@transaction.atomic
def record(
    terms: Terms,
    by: Member,
    opponents: Sequence[Member],
    verdict: Verdict,
    played_at: datetime,
    now: datetime,
    is_another: bool = False,
) -> CasualResult:
    """If another of its players has recorded the same, this confirms theirs and returns that."""
    players = [by, *opponents]
    _require_fits(terms, players, verdict)
    lock_members(players)
    placings = dict(zip(players, verdict.placings, strict=True))
    for theirs in [] if is_another else _mirrors(terms, placings, by, played_at):
        theirs.match = confirm(theirs.pk, by, now)
        return theirs
    require_under_daily_limit(terms, players, played_at)
    limits.OFFERS.count(by.pk)
    result = _store(terms, players, verdict, played_at, is_another)
    tell(opponents, "confirm", _path_of(result), now, who=by.name)
    refresh_members(*(each.pk for each in players))
    hand_to_organisers_if_stuck(result, now)
    return result


@transaction.atomic
def record_for(
    terms: Terms,
    players: Sequence[Member],
    verdict: Verdict,
    played_at: datetime,
    by: Member,
    now: datetime,
    is_another: bool = False,
) -> Match:
    """By an organiser who did not play, so it counts at once."""
    require_organiser(by)
    if by in players:
        raise Refused(_("You played in this match, so record it as your own."))
    _require_fits(terms, players, verdict)
    return confirm(_store(terms, players, verdict, played_at, is_another).pk, by, now)


@transaction.atomic
def confirm(result_id: int, by: Member, now: datetime | None = None) -> Match:
    """By an opponent, or by another organiser, since an opponent may have no login."""
    result = _lock(result_id)
    players = result.members
    if by == result.by or not (by in players or by.is_organiser):
        raise Refused(_("Only an opponent or an organiser can confirm a result."))
    if len(players) != len(result.verdict.placings):
        raise Refused(
            _("One of its players is no longer a member. Reject it, and record it again.")
        )
    require_under_daily_limit(result, players, result.played_at)
    [match] = create_matches(result, [players], result.played_at, online=False)
    # Each player's own record of it would otherwise be confirmed too, and rated again.
    mirrors = _mirrors(result, result.placings, result.by, result.played_at)
    for each in {each.by: each for each in mirrors}.values():
        if not (result.is_another or each.is_another):
            _remove(each)
    _remove(result)
    match = decide(match.pk, result.verdict, result.played_at)
    others = [at for at, each in enumerate(players, start=1) if each != by]
    tell_players(match, "confirmed", match.get_absolute_url(), now or timezone.now(), others)
    return match


@transaction.atomic
def reject(result_id: int, by: Member, now: datetime | None = None) -> None:
    result = _lock(result_id)
    if by not in result.members and not by.is_organiser:
        raise Refused(_("That result is not yours to reject."))
    _remove(result)
    tell(
        {result.by} - {by}, "rejected", reverse("casual-result"), now or timezone.now(), who=by.name
    )


def hand_to_organisers_if_stuck(result: CasualResult, now: datetime) -> None:
    retract_from_organisers("to-confirm", _at_the_desk(result))
    if result.needs_an_organiser:
        organisers = Member.objects.filter(is_organiser=True).exclude(pk=result.by_id)
        tell(organisers, "to-confirm", _at_the_desk(result), now, who=result.by.name)
    refresh_pages("results")


def _require_fits(terms: Terms, players: Sequence[Member], verdict: Verdict) -> None:
    require_seat_count(terms, len(players))
    for member in players:
        require_approved(member)
    if len(set(players)) < len(players) or verdict.absent or len(verdict.placings) != len(players):
        raise Refused(_("Name each player once, with a figure for each."))


def _store(
    terms: Terms, players: Sequence[Member], verdict: Verdict, played_at: datetime, is_another: bool
) -> CasualResult:
    by, *opponents = players
    result = CasualResult.objects.create(
        **terms.terms(), by=by, played_at=played_at, result=verdict.dump(), is_another=is_another
    )
    CasualOpponent.objects.bulk_create(
        CasualOpponent(result=result, member=each) for each in opponents
    )
    return result


def _mirrors(
    terms: Terms, placings: Mapping[Member, Placing], by: Member, at: datetime
) -> list[CasualResult]:
    alike = records_alike(terms, placings, at)
    return [each for each in alike if each.by != by and each.placings == placings]


def _lock(result_id: int) -> CasualResult:
    """Its players' locks come first, as when it was recorded."""
    found = CasualResult.objects.filter(pk=result_id)
    lock_members([member for each in found for member in each.members])
    if (result := found.select_for_update().first()) is None:
        raise Refused(_("That result has been answered or withdrawn."), "gone")
    return result


def _remove(result: CasualResult) -> None:
    members = [each.pk for each in result.members]
    refresh_members(*members)
    refresh_pages("results")
    retract(members, ["confirm"], _path_of(result))
    retract_from_organisers("to-confirm", _at_the_desk(result))
    CasualResult.objects.filter(pk=result.pk).delete()


def _path_of(result: CasualResult) -> str:
    return f"{reverse('home')}#result-{result.pk}"


def _at_the_desk(result: CasualResult) -> str:
    return f"{reverse('desk')}#result-{result.pk}"

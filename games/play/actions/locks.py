"""A match's row is the one lock on the match, its players, its games and their moves."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.play.models import Match, Participant
from games.rules.errors import Refused


def lock_match(match_id: int) -> Match:
    try:
        return Match.objects.select_for_update().get(pk=match_id)
    except Match.DoesNotExist:
        raise Refused(_("That match has been cleared away."), "gone") from None


def lock_matches(matches: QuerySet[Match]) -> list[Match]:
    """All of them before any ladder, and always in one order."""
    return list(matches.select_for_update(of=["self"]).order_by("pk"))


def lock_own_match(match_id: int, member_id: int | None) -> tuple[Match, Participant]:
    require_signed_in(member_id)
    match = lock_match(match_id)
    return match, own_among(match.participants.all(), member_id)


def require_signed_in(member_id: int | None) -> None:
    if member_id is None:
        raise Refused(_("You are watching as a visitor. Sign in to play."), "not-seated")


def own_among(players: Iterable[Participant], member_id: int | None) -> Participant:
    for participant in players:
        if participant.member_id == member_id:
            return participant
    raise Refused(_("You have no seat in this match."), "not-seated")


def require_unpaused(match: Match) -> None:
    if match.paused_at:
        raise Refused(_("An organiser has paused play. The clocks are stopped."), "paused")

"""A match's row is the one lock on the match, its players, its games and their moves."""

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
    if member_id is None:
        raise Refused(_("You are watching as a visitor. Sign in to play."), "not-seated")
    match = lock_match(match_id)
    for participant in match.participants.all():
        if participant.member_id == member_id:
            return match, participant
    raise Refused(_("You have no seat in this match."), "not-seated")


def require_unpaused(match: Match) -> None:
    if match.paused_at:
        raise Refused(_("An organiser has paused play. The clocks are stopped."), "paused")

"""A match's row is the one lock on the match, its players, its games and their moves.

A leg's last move is committed a moment before its result. Taking the lock ends such a leg, so that
no action ever finds one half over.
"""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.live import rows
from games.play.actions.endings import end_leg_if_played_out
from games.play.models import Match, Participant
from games.rules.errors import Refused


def lock_match(match_id: int) -> Match:
    for match in rows.fetch(Match, lock=True, id=match_id):
        end_leg_if_played_out(match)
        return match
    raise Refused(_("That match has been cleared away."), "gone")


def lock_matches(matches: QuerySet[Match]) -> list[Match]:
    """All of them before any ladder, and always in one order."""
    locked = list(matches.select_for_update(of=["self"]).order_by("pk"))
    for match in locked:
        end_leg_if_played_out(match)
    return locked


def lock_own_match(match_id: int, member_id: int | None) -> tuple[Match, Participant]:
    if member_id is None:
        raise Refused(_("You are watching as a visitor. Sign in to play."), "not-seated")
    match = lock_match(match_id)
    for participant in rows.fetch(Participant, match_id=match_id, member_id=member_id):
        participant.match = match
        return match, participant
    raise Refused(_("You have no seat in this match."), "not-seated")


def require_unpaused(match: Match) -> None:
    if match.paused_at:
        raise Refused(_("An organiser has paused play. The clocks are stopped."), "paused")

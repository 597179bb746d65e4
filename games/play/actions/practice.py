"""Starting games against the computer, and clearing them away."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from games.bots.catalogue import bots_for
from games.live.publish import publish
from games.live.sweeps import sweep_each
from games.play.actions.announce import announce_progress, match_topic
from games.play.actions.eligibility import lock_members
from games.play.actions.endings import abort_match, lock_and_end_played_out
from games.play.actions.locks import lock_matches
from games.play.actions.openings import open_match
from games.play.models import Match, Participant, Terms
from games.players.actions.stand_ins import bot_members
from games.players.models import Member
from games.rules.errors import Refused

VISITORS_KEPT_FOR = timedelta(days=2)
ABANDONED_AFTER = timedelta(days=14)


@transaction.atomic
def play_computer(
    terms: Terms, player: Member, bots: Sequence[str], seat: int, now: datetime
) -> Match:
    """It takes the place of the player's unfinished game against the computer, if they have one."""
    require_bots_for(terms.game, bots)
    lock_members([player])
    abandon(player, now)
    seated = bot_members(bots, now)
    seated.insert(seat - 1, player)
    return open_match(terms, seated, now)


def abandon(player: Member, now: datetime) -> None:
    for match in Match.objects.filter(participants__member=player, status=Match.Status.PLAYING):
        if match.is_practice:
            _abort(match.pk, now)


@transaction.atomic
def adopt(visitor_id: int, member: Member, now: datetime) -> None:
    """Make the games that someone played before they were a member their own."""
    visitor = Member.objects.filter(pk=visitor_id, status=Member.Status.VISITOR)
    theirs = lock_matches(Match.objects.filter(participants__member__in=visitor))
    Participant.objects.filter(match__in=theirs, member=visitor_id).update(member=member)
    visitor.delete()
    for match in theirs:
        if match.is_playing:
            announce_progress(match, now)
            # A board that is still open takes its seat again, under the new name.
            publish([match_topic(match.pk)], {"type": "session.recheck"})


def require_bots_for(game: str, keys: Sequence[str]) -> None:
    if not keys or not set(keys) <= {bot.key for bot in bots_for(game)}:
        raise Refused(_("Choose one of this game’s computer players."))


def clear_away(now: datetime) -> None:
    untimed = Match.objects.filter(has_bots=True, pace=Terms.Pace.UNTIMED, official=False)
    old = untimed.filter(status=Match.Status.PLAYING, opened_at__lt=now - ABANDONED_AFTER)
    old = old.exclude(games__moves__played_at__gte=now - ABANDONED_AFTER)
    sweep_each(old.values_list("pk", flat=True), _abort, now)
    # One who is in a tournament belongs to an unfinished import, which clears away its own.
    visitors = Member.objects.filter(status=Member.Status.VISITOR, entries=None)
    recent = now - VISITORS_KEPT_FOR
    gone = visitors.filter(joined_at__lt=recent).exclude(
        participations__match__opened_at__gte=recent
    )
    gone = gone.exclude(participations__match__games__moves__played_at__gte=recent)
    sweep_each(gone.values_list("pk", flat=True), _forget, now)


@transaction.atomic
def _abort(match_id: int, now: datetime) -> None:
    if (match := lock_and_end_played_out(match_id)).is_playing:
        abort_match(match, now)


@transaction.atomic
def _forget(visitor_id: int, now: datetime) -> None:
    Match.objects.filter(participants__member=visitor_id).delete()
    Member.objects.filter(pk=visitor_id).delete()

"""Whether members may start a casual match."""

from collections.abc import Sequence
from datetime import datetime
from itertools import combinations

from django.utils.translation import gettext as _

from games.play.engagements import engagements
from games.play.models import Terms
from games.play.queries import rated_matches_today
from games.players.models import Member
from games.players.permissions import require_approved
from games.ratings.models import RatingSettings
from games.rules.errors import Refused


def lock_members(members: Sequence[Member]) -> None:
    """So that two challenges accepted at once cannot both pass the checks below."""
    ids = [member.pk for member in members]
    list(Member.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk"))


def require_can_play(member: Member) -> None:
    require_approved(member)
    if member.login is None:
        raise Refused(_("%(name)s has no login, so cannot play online.") % {"name": member})


def require_free(members: Sequence[Member], now: datetime) -> None:
    for member in members:
        if any(each.holds_player(now) for each in engagements(member, now)):
            raise Refused(_("%(name)s is in the middle of a live game.") % {"name": member}, "busy")


def is_over_daily_limit(members: Sequence[Member], now: datetime) -> bool:
    limit = RatingSettings.current().daily_limit
    return any(rated_matches_today(*pair, now) >= limit for pair in combinations(members, 2))


def require_under_daily_limit(terms: Terms, members: Sequence[Member], now: datetime) -> None:
    if not terms.rated:
        return
    limit = RatingSettings.current().daily_limit
    for one, other in combinations(members, 2):
        if rated_matches_today(one, other, now) >= limit:
            raise Refused(
                _(
                    "%(one)s and %(other)s have played %(limit)d rated matches in a day, which is "
                    "the limit. You can still play unrated."
                )
                % {"one": one, "other": other, "limit": limit},
                "daily-limit",
            )

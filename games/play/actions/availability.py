"""A member's usual week, and their days away."""

from collections.abc import Collection
from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from games.live.publish import refresh_pages
from games.notices.actions.telling import retract
from games.play.actions.bookings import refit_fallback
from games.play.actions.locks import lock_matches
from games.play.actions.notify import tell_of_leg
from games.play.models import Availability, Booking, Match
from games.play.models.availability import MOST_DAYS_AWAY
from games.players import limits
from games.players.models import Member, club_settings
from games.rules.errors import Refused

HOURS_IN_A_WEEK = 7 * 24
FURTHEST_AWAY = timedelta(days=366)


@transaction.atomic
def set_availability(
    member: Member, hours: Collection[int], days_away: Collection[date], now: datetime
) -> Availability:
    """Days that have passed are dropped. Their matches' fallback times move to suit it."""
    today = now.astimezone(member.zone_in(club_settings())).date()
    away = sorted({day for day in days_away if day >= today})
    if not set(hours) <= set(range(HOURS_IN_A_WEEK)):
        raise Refused(_("An hour of the week is a number from 0 to 167."), "malformed")
    if away and away[-1] > today + FURTHEST_AWAY:
        raise Refused(_("%(time)s is more than a year away.") % {"time": away[-1]})
    if len(away) > MOST_DAYS_AWAY:
        raise Refused(_("Mark at most %(most)d days away.") % {"most": MOST_DAYS_AWAY})
    # Or an opponent's week could be read off the suggestions, an hour at a time.
    limits.WEEKS_PAINTED.count(member.pk)
    painted = {"hours": sorted(set(hours)), "days_away": [day.isoformat() for day in away]}
    saved, _is_new = Availability.objects.update_or_create(member=member, defaults=painted)
    own = Match.objects.filter(participants__member=member, status=Match.Status.PLAYING)
    for match in lock_matches(own.filter(is_booked=True)):
        for booking in match.bookings.filter(stage=Booking.Stage.ARRANGING):
            if refit_fallback(booking, now):
                players = match.read_players()
                retract([each.member_id for each in players], ["fallback-moved"], match.times_url)
                others = [each.position for each in players if each.member != member]
                tell_of_leg(booking, "fallback-moved", now, others, time=booking.at)
        refresh_pages(match.page_topic)
    return saved

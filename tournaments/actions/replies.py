"""Saying whether one is coming to a club night."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from games.players.models import Member
from games.players.permissions import require_approved
from games.rules.errors import Refused
from tournaments.actions import entries
from tournaments.actions.attendance import mark
from tournaments.actions.common import refresh
from tournaments.actions.wishes import request_bye
from tournaments.models import Reply
from tournaments.queries.club_nights import night_to_answer


@transaction.atomic
def reply(tournament_id: int, member: Member, is_coming: bool, now: datetime) -> None:
    """Coming enters them, but checks nobody in, since only those who are there may be paired.

    Not coming is an absence with notice in a season, and otherwise gives up their place.
    """
    require_approved(member)
    tournament = entries.lock_for(tournament_id, member, member)
    if (number := night_to_answer(tournament, tournament.rounds.count())) is None:
        raise Refused(_("This event has no night to answer for."), "too-late")
    if is_coming:
        entries.enter(tournament, [member], member, now)
    else:
        mark(tournament, [member], False, member, now)
    is_season = number in tournament.swiss_rounds_after(number - 1) and (
        tournament.system.is_open_ended
    )
    if is_season and tournament.entries.filter(member=member).exists():
        request_bye(tournament_id, member, number, not is_coming, member, now)
    elif not is_coming:
        entries.leave(tournament_id, member, member, now)
    answer = {"round": number, "is_coming": is_coming}
    Reply.objects.update_or_create(tournament=tournament, member=member, defaults=answer)
    refresh(tournament)

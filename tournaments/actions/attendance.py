"""Who is here."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.live.publish import refresh_members
from games.players.models import Member
from tournaments.actions.common import lock, log, refresh, refresh_entrants
from tournaments.models import Tournament
from tournaments.queries.club_nights import next_dawn


def mark(
    tournament: Tournament,
    members: Collection[Member],
    is_here: bool,
    by: Member | None,
    now: datetime,
) -> None:
    """Of those who are entered. The caller holds the lock."""
    changing = tournament.entries.filter(member__in=members, checked_in=not is_here)
    if not (changed := list(changing.select_related("member"))):
        return
    changing.update(checked_in=is_here)
    refresh_members(*(each.member_id for each in changed))
    text = _("%(name)s checked in.") if is_here else _("%(name)s is no longer checked in.")
    if len(changed) > 1:
        text = _("Checked in: %(name)s.") if is_here else _("No longer checked in: %(name)s.")
    log(tournament, by, now, text, name=", ".join(map(str, changed)))
    is_under_way = not tournament.system.has_rounds and tournament.rounds.exists()
    if is_here and tournament.system.is_open_ended and not is_under_way:
        tournament.check_ins_lapse_at = next_dawn(now)
        tournament.save(update_fields=["check_ins_lapse_at"])


@transaction.atomic
def lapse_check_ins(tournament_id: int, now: datetime) -> None:
    """So that each night of a season starts with nobody here."""
    tournament = lock(tournament_id)
    if tournament.check_ins_lapse_at and tournament.check_ins_lapse_at <= now:
        tournament.entries.update(checked_in=False)
        tournament.check_ins_lapse_at = None
        tournament.save()
        refresh(tournament)
        refresh_entrants(tournament)

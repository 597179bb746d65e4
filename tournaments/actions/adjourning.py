"""Pairing the next round past a match that will be finished later."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.notices.actions.telling import retract
from games.play.actions import results
from games.play.actions.notify import tell_players
from games.players.models import Member
from games.players.permissions import require_organiser
from games.rules.errors import Refused
from games.rules.verdicts import Verdict
from tournaments.actions.common import log
from tournaments.actions.progress import settle
from tournaments.actions.scoring import (
    count_revision,
    lock_table,
    names_at,
    require_fits,
    require_unchanged,
)
from tournaments.models import Table
from tournaments.wording import describe


@transaction.atomic
def adjourn(
    table_id: int, provisional: Verdict | None, stamp: str, by: Member, now: datetime
) -> None:
    """Pairings go by `provisional`, and standings and ratings by nothing. None takes it back."""
    require_organiser(by)
    tournament, table = lock_table(table_id)
    match, names, path = table.match, names_at(table), table.get_absolute_url()
    if provisional == match.provisional_verdict:
        return
    require_unchanged(table, stamp)
    text = _("Round %(round)d waits for table %(table)d again.")
    if provisional:
        if reason := why_not_adjourn(table):
            raise Refused(reason)
        if provisional.is_void or provisional.absent:
            raise Refused(_("A provisional result is one that the match could end in if played."))
        require_fits(table, provisional)
        text = _("Adjourned round %(round)d, table %(table)d. It is paired on as %(result)s.")
    results.adjourn(match, provisional, now)
    count_revision(table)
    retract([each.pk for each in names], ["adjourned", "awaited"], path)
    tell_players(match, "adjourned" if provisional else "awaited", path, now, what=tournament.name)
    result = describe(provisional, names)
    log(tournament, by, now, text, round=table.round.number, table=table.number, result=result)
    settle(tournament.pk, now)


def why_not_adjourn(table: Table) -> str:
    """Empty if it can be."""
    match, round_ = table.match, table.round
    if not match.is_playing:
        return str(_("This table has its result."))
    if not round_.tournament.has_main_round_after(round_.number):
        return str(_("Only a Swiss or round-robin round can be paired past an adjourned match."))
    if match.online and match.can_hold_players and not match.is_booked:
        return str(_("A live game cannot be adjourned. Adjudicate it, or wait for it."))
    return ""

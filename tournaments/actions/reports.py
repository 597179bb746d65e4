"""Players' own accounts of their table. Once they disagree, only an organiser settles it."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.notices.actions.telling import tell
from games.play.actions.announce import refresh_players
from games.players.models import Member
from games.rules.errors import Refused
from games.rules.verdicts import Verdict
from tournaments.actions.common import log
from tournaments.actions.scoring import (
    concerned_with,
    lock_table,
    names_at,
    require_fits,
    retract_questions,
    store_result,
)
from tournaments.models import Report, Table, Tournament
from tournaments.wording import describe


@transaction.atomic
def report(table_id: int, verdict: Verdict, by: Member, now: datetime) -> None:
    """It confirms an opponent's if it is the same and undisputed. If it differs, it disputes it."""
    tournament, table = _lock_own_table(table_id, by)
    if verdict.is_void or len(verdict.absent) >= table.match.players - 1:
        raise Refused(_("Only an organiser can record a forfeit or make a match void."))
    require_fits(table, verdict)
    first = Report.objects.filter(table=table).first()
    if first and any(each.by == by and each.verdict == verdict for each in first.versions):
        return
    if first is None or first.by == by:
        Report.objects.update_or_create(table=table, defaults={"by": by, "result": verdict.dump()})
        if not (first and first.disputed_by):
            retract_questions(table)
            others = [each for each in names_at(table) if each != by]
            tell(others, "confirm", table.get_absolute_url(), now, who=by.name)
    elif first.verdict == verdict and not first.disputed_by:
        store_result(tournament, table, verdict, by, now)
        return
    else:
        first.accounts.update_or_create(by=by, defaults={"result": verdict.dump()})
        dispute(table_id, by, now)
    text = _("Reported %(place)s: %(result)s.")
    result = describe(verdict, names_at(table))
    log(tournament, by, now, text, place=table.place, result=result)


@transaction.atomic
def dispute(table_id: int, by: Member, now: datetime) -> None:
    tournament, table = _lock_own_table(table_id, by)
    if Report.objects.filter(table=table, disputed_by=None).exclude(by=by).update(disputed_by=by):
        text = _("Disputed the report from %(place)s.")
        log(tournament, by, now, text, place=table.place)
        retract_questions(table)
        told = (each for each in concerned_with(table) if each != by)
        tell(told, "disputed", table.get_absolute_url(), now, who=by.name, what=str(table))


def _lock_own_table(table_id: int, by: Member) -> tuple[Tournament, Table]:
    tournament, table = lock_table(table_id)
    players = names_at(table)
    if by not in players:
        raise Refused(_("You have no seat in this match."), "not-seated")
    if table.match.online or not tournament.players_report:
        raise Refused(_("Players do not report the results of this table."))
    if not table.match.is_playing:
        raise Refused(_("This table has its result. If it is wrong, tell an organiser."), "over")
    refresh_players(table.match)
    return tournament, table

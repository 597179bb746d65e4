"""An organiser's or a helper's entering or correcting of a table's result."""

from datetime import datetime

from django.db import transaction

from games.players.models import Member
from games.rules.verdicts import Verdict
from tournaments.actions.common import require_desk
from tournaments.actions.corrections import Change, Consequences, consequences
from tournaments.actions.reports import dispute, report
from tournaments.actions.scoring import lock_table, names_at, require_unchanged, store_result

__all__ = [
    "Change",
    "Consequences",
    "consequences",
    "dispute",
    "lock_table",
    "names_at",
    "report",
    "set_result",
]


@transaction.atomic
def set_result(table_id: int, verdict: Verdict, stamp: str, by: Member, now: datetime) -> None:
    """Enter, correct or void a result. `stamp` says which result the organiser last saw."""
    tournament, table = lock_table(table_id)
    require_desk(tournament.pk, by)
    if table.match.verdict == verdict and not table.match.rated_as:
        return
    require_unchanged(table, stamp)
    store_result(tournament, table, verdict, by, now)

"""Setting the prize list of an event or a series."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.players.models import Member
from games.players.permissions import require_organiser
from games.rules.errors import Refused
from tournaments.actions.common import lock_as_organiser, log
from tournaments.actions.placings import award, award_titles
from tournaments.models import Prize, Series, Tournament


@transaction.atomic
def set_event_prizes(
    tournament_id: int, prizes: Sequence[Prize], one_each: bool, by: Member, now: datetime
) -> None:
    """Best first. If the event is over, they are all awarded afresh."""
    tournament = lock_as_organiser(tournament_id, by)
    if any(each.is_for_teams for each in prizes) and not tournament.ranks_teams:
        raise Refused(_("A prize for teams needs team scores. Turn them on in the settings."))
    _replace(tournament, prizes, one_each)
    award(tournament)
    log(tournament, by, now, _("Changed the prize list."))


@transaction.atomic
def set_series_prizes(series_id: int, prizes: Sequence[Prize], one_each: bool, by: Member) -> None:
    require_organiser(by)
    found = Series.objects.select_for_update().filter(pk=series_id)
    if (series := found.first()) is None:
        raise Refused(_("That series has been deleted."), "gone")
    if any(each.is_for_teams for each in prizes):
        raise Refused(_("A series ranks players, so it has no prizes for teams."))
    _replace(series, prizes, one_each)
    award_titles(found)


def copy_prizes(prizes: Iterable[Prize], to: Tournament | Series) -> None:
    owner = {"tournament" if isinstance(to, Tournament) else "series": to}
    Prize.objects.bulk_create(
        Prize(name=each.name, category=each.category, is_for_teams=each.is_for_teams, **owner)
        for each in prizes
    )


def _replace(owner: Tournament | Series, prizes: Sequence[Prize], one_each: bool) -> None:
    owner.one_prize_each = one_each
    owner.save(update_fields=["one_prize_each"])
    owner.prizes.all().delete()
    copy_prizes(prizes, owner)

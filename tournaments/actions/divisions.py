"""Splitting a league into divisions, and starting its next season."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from games.players.models import Club, Member
from games.rules.errors import Refused
from tournaments.actions.common import lock_as_organiser, log, refresh, refresh_entrants
from tournaments.actions.entries import STANDING, join_several
from tournaments.actions.events import copy_of, run_again
from tournaments.actions.telling import retract_from
from tournaments.actions.timetable import Times, lay_out, set_start
from tournaments.models import Entry, Pyramid, Tournament


@transaction.atomic
def split(
    league_id: int, pyramid: Pyramid, groups: Mapping[Member, int], by: Member, now: datetime
) -> Tournament:
    """The league itself becomes the top division. The others get its settings and times."""
    league = lock_as_organiser(league_id, by)
    if (
        league.status != Tournament.Status.OPEN
        or league.pyramid_id
        or league.is_imported
        or league.team_boards
        or league.festival_id
    ):
        raise Refused(_("Only a league that has not started can be split into divisions."), "stale")
    if set(groups) != {each.member for each in league.entries.select_related("member")}:
        raise Refused(_("The players have changed. Look the groups over again."), "stale")
    top, *lower = _divisions(groups)
    pyramid.save()
    refresh_entrants(league)
    retract_from(league, set(groups) - set(top), *STANDING)
    league.entries.exclude(member__in=top).delete()
    league.entries.update(status=Entry.Status.PLAYING)
    league.name, league.entry_limit = _name(pyramid, 1), None
    league.pyramid, league.division = pyramid, 1
    league.save()
    log(league, by, now, _("Split the league into divisions."))
    coming = league.round_times.filter(starts_at__gt=now)
    times = {each.number: Times(each.starts_at, each.fallback_at) for each in coming}
    for number, members in enumerate(lower, start=2):
        lay_out(_open_division(pyramid, number, league, members, by, now).pk, times, by, now)
    return league


@transaction.atomic
def start_next_season(
    division_id: int,
    pyramid: Pyramid,
    groups: Mapping[Member, int],
    by: Member,
    now: datetime,
    start: datetime | None = None,
) -> Tournament:
    """Each division has the settings that it had. It returns the top one."""
    earlier = lock_as_organiser(division_id, by).divisions
    if not earlier or not all(each.is_over for each in earlier):
        raise Refused(_("The next season starts once every division has finished."))
    pyramid.follows = Pyramid.objects.select_for_update().get(divisions=division_id)
    if Tournament.objects.filter(pyramid__follows=pyramid.follows).exists():
        raise Refused(_("The next season has been started already."), "stale")
    # Its divisions have all been deleted.
    Pyramid.objects.filter(follows=pyramid.follows).delete()
    pyramid.save()
    opened = [
        _open_division(pyramid, number, earlier[:number][-1], members, by, now)
        for number, members in enumerate(_divisions(groups), start=1)
    ]
    for each in opened if start else ():
        set_start(each, start or now, by, now)
    for each in earlier:
        refresh(each)
    return opened[0]


def _divisions(groups: Mapping[Member, int]) -> list[list[Member]]:
    numbers = range(1, max(2, *groups.values(), 0) + 1)
    divisions = [[member for member, own in groups.items() if own == each] for each in numbers]
    for number, members in zip(numbers, divisions, strict=True):
        if len(members) < 2:
            raise Refused(_("Division %(number)d needs at least two players.") % {"number": number})
    return divisions


def _open_division(
    pyramid: Pyramid,
    number: int,
    model: Tournament,
    members: Sequence[Member],
    by: Member,
    now: datetime,
) -> Tournament:
    division = copy_of(model)
    division.name, division.entry_limit = _name(pyramid, number), None
    division.pyramid, division.division = pyramid, number
    join_several(run_again(division, model, by, now).pk, members, by, now, is_exception=True)
    return division


def _name(pyramid: Pyramid, number: int) -> str:
    with translation.override(Club.objects.get().language):
        return _("%(name)s, division %(number)d") % {"name": pyramid.name, "number": number}

"""Events that come round every week or month."""

from collections.abc import Collection
from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.players.models import Club, Member
from games.rules.errors import Refused
from tournaments.actions.broadcasts import announce_new
from tournaments.actions.common import lock_as_organiser, log
from tournaments.actions.events import copy_of, run_again
from tournaments.actions.timetable import set_start
from tournaments.models import Repeat, Tournament
from tournaments.models.events import NAME_LENGTH

# How long before its start each is created, so that members can enter.
AHEAD = {Repeat.Every.WEEK.value: timedelta(days=6), Repeat.Every.MONTH.value: timedelta(days=21)}
# The site may be on a laptop that is switched on only once the evening has begun.
STILL_ON = timedelta(hours=4)


@transaction.atomic
def set_repeat(
    tournament_id: int,
    every: str,
    skipped: Collection[date],
    by: Member,
    now: datetime,
    name: str = "",
    moves: bool = False,
) -> None:
    """Start or change it, or with no `every` stop it. If it `moves`, it takes this one's time."""
    tournament = lock_as_organiser(tournament_id, by)
    repeat = Repeat.objects.select_for_update().filter(events=tournament).first()
    if not every:
        if repeat:
            repeat.delete()
            log(tournament, by, now, _("It no longer repeats."))
        return
    if repeat is None or moves:
        start = tournament.round_times.filter(number=1).values_list("starts_at", flat=True).first()
        if start is None:
            raise Refused(_("Give it a start time, from which it is to repeat."))
        repeat = repeat or Repeat(name=tournament.name, last_at=start)
        repeat.first_at, repeat.last_at = start, max(start, repeat.last_at)
    elif repeat.every != every:
        repeat.first_at = repeat.last_at
    repeat.name = name or repeat.name
    repeat.every, repeat.skipped = every, sorted(map(date.isoformat, skipped))
    _schedule(repeat)
    tournament.repeat = repeat
    tournament.save()
    log(tournament, by, now, _("It repeats: %(how)s."), how=Repeat.Every(every).label)


@transaction.atomic
def create_if_due(repeat_id: int, now: datetime) -> None:
    """Once only, since `last_at` moves on in the transaction that creates it."""
    repeat = Repeat.objects.select_for_update().filter(pk=repeat_id, due_at__lte=now).first()
    if repeat is None:
        return
    if (latest := repeat.events.order_by("pk").last()) is None:
        repeat.delete()
        return
    club = Club.objects.get()
    start = next(each for each in repeat.starts(club.zone) if each > now - STILL_ON)
    if start - AHEAD[repeat.every] <= now:
        if (day := club.day_at(start)).isoformat() not in repeat.skipped:
            _create(repeat, latest, start, day, now)
        repeat.last_at = start
    else:
        repeat.last_at = now
    _schedule(repeat)


def _create(repeat: Repeat, latest: Tournament, start: datetime, day: date, now: datetime) -> None:
    event = copy_of(latest)
    with translation.override(Club.objects.get().language):
        dated = f", {date_format(day, str(_('j M Y')))}"
    event.name, event.repeat = repeat.name[: NAME_LENGTH - len(dated)] + dated, repeat
    run_again(event, latest, None, now)
    # One that is created late keeps its time, as if it had been there all along.
    set_start(event, start, None, min(now, start - timedelta(seconds=1)))
    announce_new(event, now)


def _schedule(repeat: Repeat) -> None:
    repeat.due_at = next(repeat.starts(Club.objects.get().zone)) - AHEAD[repeat.every]
    repeat.save()

"""Laying out the times of a tournament's rounds, and reminding its players of them."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.live.publish import refresh_pages
from games.notices.actions.telling import tell
from games.play.actions.bookings import REMINDERS
from games.players.models import Club, Member
from games.players.times import later, require_coming, when
from games.rules.errors import Refused
from tournaments.actions.common import lock, lock_as_organiser, log, require_unfinished
from tournaments.actions.progress import reschedule
from tournaments.actions.telling import players_of, retract_from, tell_entrants
from tournaments.models import Entry, RoundTime, Tournament
from tournaments.queries.windows import usual_fallback

# Rounds this close together are one sitting, which needs reminders only for its first.
ONE_SITTING = timedelta(hours=6)


class Times(NamedTuple):
    starts_at: datetime
    fallback_at: datetime | None = None


def set_start(tournament: Tournament, start: datetime, by: Member | None, now: datetime) -> None:
    """Of one that has no times yet."""
    times = repeating(tournament, Times(start), timedelta(), range(1, 2))
    lay_out(tournament.pk, times, by, now)


def repeating(
    tournament: Tournament, first: Times, every: timedelta, numbers: range
) -> dict[int, Times]:
    """On the club's wall clock."""
    zone, (start, fallback) = Club.objects.get().zone, first
    if tournament.window_days and fallback is None:
        fallback = usual_fallback(start, timedelta(days=tournament.window_days), zone)
    return {
        number: Times(
            later(start, every * step, zone), fallback and later(fallback, every * step, zone)
        )
        for step, number in enumerate(numbers)
    }


@transaction.atomic
def lay_out(
    tournament_id: int, times: Mapping[int, Times], by: Member | None, now: datetime
) -> None:
    """Set the times of the rounds to come, by number. One that is left out has none."""
    tournament = lock_as_organiser(tournament_id, by)
    require_unfinished(tournament)
    paired = tournament.rounds.count()
    if times and min(times) <= paired:
        raise Refused(_("Round %(number)d has started.") % {"number": min(times)}, "stale")
    stored = {each.number: each for each in tournament.round_times.filter(number__gt=paired)}
    if any((each.starts_at, each.fallback_at) != times.get(n) for n, each in stored.items()):
        retract_from(tournament, players := list(players_of(tournament)), "times-changed")
        tell_entrants(tournament, players, "times-changed", now, by)
    tournament.round_times.filter(number__gt=paired).exclude(number__in=times).delete()
    before = None
    for number, (start, fallback) in sorted(times.items()):
        row = stored.get(number) or RoundTime(tournament=tournament, number=number, starts_at=now)
        if before and start <= before:
            raise Refused(
                _("Round %(number)d must start after the one before.") % {"number": number}
            )
        if fallback and not (tournament.window_days and fallback > start):
            text = _("The fallback time of round %(number)d must come after its start.")
            raise Refused(text % {"number": number})
        if row.pk is None or (row.starts_at, row.fallback_at) != (start, fallback):
            if before is None or start <= now:
                require_coming(start, now)
            row.starts_at, row.fallback_at = start, fallback
            row.sequence, row.changed_at = row.sequence + 1, now
            is_reminded = not fallback and (before is None or start - before > ONE_SITTING)
            row.remind_at = _next_reminder(start, now) if is_reminded else None
            row.save()
            text = _("Round %(number)d is to start on %(time)s.")
            if not tournament.system.has_rounds:
                text = _("It is to start on %(time)s.")
            log(tournament, by, now, text, number=number, time=when(start, Club.objects.get().zone))
        before = start
    for number in stored.keys() - times.keys():
        log(tournament, by, now, _("Round %(number)d has no set time."), number=number)
    reschedule(tournament, now)
    tournament.save()
    refresh_pages("news")


@transaction.atomic
def remind(tournament_id: int, now: datetime) -> None:
    tournament = lock(tournament_id)
    players = {
        *Member.objects.filter(
            entries__tournament=tournament, entries__status=Entry.Status.PLAYING
        ),
        *Member.objects.filter(captaincies__tournament=tournament, captaincies__is_withdrawn=False),
    }
    for row in tournament.round_times.filter(remind_at__lte=now):
        is_to_come = (
            not (tournament.is_over or tournament.paused_at)
            and row.number > tournament.rounds.count()
        )
        for kind, ahead in REMINDERS.items():
            if is_to_come and ahead / 2 < row.starts_at - now <= ahead:
                facts = {"what": str(row), "time": row.starts_at}
                tell(players, f"round-{kind}", row.get_absolute_url(), now, **facts)
        row.remind_at = _next_reminder(row.starts_at, now)
        row.save()


def _next_reminder(start: datetime, now: datetime) -> datetime | None:
    return next((start - ahead for ahead in REMINDERS.values() if start - ahead > now), None)

"""Pausing, resuming, cutting short and cancelling a tournament."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext_lazy as _

from games.live.uptime import LONG_OUTAGE
from games.play.actions import arbiting
from games.play.actions.endings import lock_all_and_end_played_out
from games.play.actions.results import void_all
from games.play.models import Match
from games.players.models import Member
from games.rules.errors import Refused
from tournaments.actions.common import lock_as_organiser, log, refresh_entrants, require_unfinished
from tournaments.actions.placings import award
from tournaments.actions.progress import (
    note_change_of_players,
    replan,
    reschedule,
    schedule_next_round,
    settle,
)
from tournaments.actions.scoring import retract_questions
from tournaments.actions.telling import tell_cancelled
from tournaments.models import Report, Tournament
from tournaments.queries.lists import CURRENT
from tournaments.queries.windows import times_for_new_round


@transaction.atomic
def pause(tournament_id: int, by: Member | None, now: datetime) -> None:
    """Stop every clock, the round's timer and the next round."""
    tournament = _lock_running(tournament_id, by)
    if tournament.paused_at is None:
        tournament.paused_at, tournament.next_round_at = now, None
        tournament.save()
        arbiting.pause_all(_lock_in_play(tournament, online=True), now)
        log(tournament, by, now, _("Paused the tournament."))
        refresh_entrants(tournament)


@transaction.atomic
def resume(tournament_id: int, by: Member, now: datetime) -> None:
    tournament = _lock_running(tournament_id, by)
    if tournament.paused_at is None:
        return
    unfinished = tournament.rounds.filter(ended_at=None)
    unfinished.update(timer_ends_at=F("timer_ends_at") + (now - tournament.paused_at))
    tournament.paused_at = None
    if not unfinished.exists():
        schedule_next_round(tournament, now + tournament.round_break)
    else:
        reschedule(tournament, now)
    tournament.save()
    arbiting.resume_all(_lock_in_play(tournament, online=True), now)
    log(tournament, by, now, _("Resumed the tournament."))
    note_change_of_players(tournament, now)
    refresh_entrants(tournament)


@transaction.atomic
def finish_early(tournament_id: int, by: Member, now: datetime) -> None:
    """Make the latest round the last. If it is still being played, it is played out."""
    tournament = _lock_running(tournament_id, by)
    tournament.rounds_total, tournament.is_cut_short = tournament.rounds.count(), True
    tournament.save()
    text = (
        _("Made round %(number)d the last.")
        if tournament.system.has_rounds
        else _("Ended the night.")
    )
    log(tournament, by, now, text, number=tournament.rounds_total)
    settle(tournament.pk, now)
    refresh_entrants(tournament)


@transaction.atomic
def play_on(tournament_id: int, by: Member, now: datetime) -> None:
    """Take back an early finish."""
    tournament = lock_as_organiser(tournament_id, by)
    if tournament.is_cut_short and tournament.status != Tournament.Status.CANCELLED:
        log(tournament, by, now, _("Took back the early finish."))
        if not tournament.system.has_rounds:
            tournament.rounds.filter(timer_ends_at__lte=now).update(timer_ends_at=None)
        replan(tournament, now)


@transaction.atomic
def cut_now(tournament_id: int, by: Member, now: datetime) -> None:
    """Make the latest round the last before the top cut."""
    tournament = _lock_running(tournament_id, by)
    if tournament.cut and tournament.rounds.count() < tournament.rounds_planned:
        tournament.rounds_planned = tournament.rounds.count()
        log(
            tournament,
            by,
            now,
            _("The top cut follows round %(last)d."),
            last=tournament.rounds_planned,
        )
        replan(tournament, now)


@transaction.atomic
def cancel(tournament_id: int, by: Member, now: datetime) -> None:
    """Nobody wins it. Finished matches stay rated, and those under way are void."""
    tournament = lock_as_organiser(tournament_id, by)
    require_unfinished(tournament)
    tournament.status, tournament.ended_at = Tournament.Status.CANCELLED, now
    tournament.next_round_at = tournament.paused_at = None
    tournament.save()
    tournament.rounds.filter(ended_at=None).update(ended_at=now)
    void_all([each.pk for each in _lock_in_play(tournament)], now)
    for report in Report.objects.filter(table__round__tournament=tournament):
        retract_questions(report.table)
        report.delete()
    settle(tournament.pk, now)
    award(tournament)
    tell_cancelled(tournament, by, now)
    log(tournament, by, now, _("Cancelled the tournament."))
    refresh_entrants(tournament)


def pause_after_outage(since: datetime, now: datetime, **_signal: Any) -> None:
    """After a long one the players have gone, so nothing live goes on until an organiser says."""
    if now - since <= LONG_OUTAGE:
        return
    live = Tournament.objects.filter(pace=Tournament.Pace.LIVE).exclude(
        venue=Tournament.Venue.BOARD
    )
    for tournament in live.filter(status__in=CURRENT, paused_at=None).order_by("pk"):
        next_at, number = tournament.next_round_at, tournament.rounds.count() + 1
        is_due = next_at and next_at <= now and not times_for_new_round(tournament, number, now)
        if not (is_due or _in_play(tournament, online=True, is_booked=False).exists()):
            continue
        if tournament.status == Tournament.Status.RUNNING:
            pause(tournament.pk, None, since)
        Tournament.objects.filter(pk=tournament.pk).update(next_round_at=None)
        log(tournament, None, now, _("The site was down, so play waits for an organiser."))


def _lock_running(tournament_id: int, by: Member | None) -> Tournament:
    tournament = lock_as_organiser(tournament_id, by)
    require_unfinished(tournament)
    if tournament.status == Tournament.Status.OPEN:
        raise Refused(_("This tournament has not started."))
    return tournament


def _in_play(tournament: Tournament, **filters: bool) -> QuerySet[Match]:
    matches = Match.objects.filter(table__round__tournament=tournament, status=Match.Status.PLAYING)
    return matches.filter(**filters)


def _lock_in_play(tournament: Tournament, **filters: bool) -> list[Match]:
    locked = lock_all_and_end_played_out(_in_play(tournament, **filters))
    return [each for each in locked if each.is_playing]

"""Publishing a round, on an organiser's word or when it comes due."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.live.sweeps import sweep_each
from games.live.uptime import sweep_time
from games.play.actions.openings import start_leg_if_due
from games.play.models import Match
from games.players.models import Member
from games.rules.errors import Refused
from tournaments.actions.attendance import lapse_check_ins
from tournaments.actions.common import lock, log, refresh_entrants, require_desk
from tournaments.actions.drafts import seen_draft
from tournaments.actions.encounters import seat_encounters
from tournaments.actions.extra_rounds import make_room
from tournaments.actions.nights import open_night
from tournaments.actions.progress import schedule_next_round, settle
from tournaments.actions.repeats import create_if_due
from tournaments.actions.seating import give_byes, give_numbers, seat_tables
from tournaments.actions.telling import lapse_waiting, tell_entrants, tell_pairings
from tournaments.actions.timetable import remind
from tournaments.actions.undoing import keep_snapshot, snapshot_before, undo_round
from tournaments.models import Draft, Entry, Repeat, Round, RoundTime, Table, Tournament
from tournaments.pairing.elsewhere import plan_without_stalling
from tournaments.pairing.plans import Breach, Plan
from tournaments.queries.next_round import NextRound, next_round
from tournaments.queries.windows import times_for_new_round

__all__ = [
    "NoLegalPairing",
    "plan_next",
    "publish_draft",
    "start_round",
    "start_round_if_due",
    "sweep",
    "undo_round",
]

BOARDS_OPENED_AT_ONCE = 32
# For whoever published a round, before the sweep takes them to have crashed.
TIME_TO_TELL = timedelta(seconds=5)


class NoLegalPairing(Refused):
    code = "no-legal-pairing"


def plan_next(tournament: Tournament, allow: Breach | None = None) -> tuple[Plan, NextRound]:
    """Holds no lock, because on SQLite that would stop every game for as long as it takes."""
    coming = next_round(tournament)
    plan = plan_without_stalling(coming.situation, allow or Breach.SECOND_BYE)
    if plan.breaches and not allow:
        raise NoLegalPairing(
            _("No legal pairing exists for round %(number)d.") % {"number": coming.number}
        )
    return plan, coming


def start_round(
    tournament_id: int, number: int, by: Member | None, now: datetime, allow: Breach | None = None
) -> Plan:
    """Pair and publish. Naming the round means that a double click cannot start two."""
    if by is not None:
        require_desk(tournament_id, by)
    while True:
        tournament = Tournament.objects.get(pk=tournament_id)
        if not tournament.system.has_rounds:
            open_night(tournament_id, by, now)
            return Plan(())
        if number != tournament.rounds.count() + 1:
            text = _("Round %(number)d is not the next to start.")
            raise Refused(text % {"number": number}, "stale")
        plan, coming = plan_next(tournament, allow)
        if coming.number == number and _publish_if_current(tournament_id, plan, coming, by, now):
            return plan


def publish_draft(tournament_id: int, stamp: str, by: Member, now: datetime) -> None:
    require_desk(tournament_id, by)
    while True:
        plan, coming = seen_draft(Tournament.objects.get(pk=tournament_id), stamp)
        if _publish_if_current(tournament_id, plan, coming, by, now, stamp):
            return


def start_round_if_due(tournament_id: int, now: datetime) -> None:
    due = Tournament.objects.filter(pk=tournament_id, next_round_at__lte=now)
    if (tournament := due.first()) is None:
        return
    if tournament.status == Tournament.Status.RUNNING and not tournament.system.has_rounds:
        settle(tournament_id, now)
        return
    try:
        start_round(tournament_id, tournament.rounds.count() + 1, None, now)
    except Refused as refusal:
        # Unless an organiser got there first, one of them has to decide what happens now.
        if due.update(next_round_at=None):
            log(tournament, None, now, _("The next round waits. %(reason)s"), reason=refusal)


def sweep(now: datetime | None = None) -> None:
    """Starts rounds that are due, after catching up on any signal that a crash swallowed."""
    unsettled = Table.objects.filter(is_settled=False).exclude(match__status=Match.Status.PLAYING)
    sweep_each(set(unsettled.values_list("round__tournament_id", flat=True)), settle, now)
    untold = Table.objects.filter(
        is_told=False, round__started_at__lte=(now or timezone.now()) - TIME_TO_TELL
    )
    sweep_each(untold.order_by().values_list("round_id", flat=True).distinct(), tell_pairings, now)
    if (until := sweep_time(now)) is None:
        return
    due = Tournament.objects.filter(next_round_at__lte=until)
    sweep_each(due.values_list("pk", flat=True), start_round_if_due, now)
    over = Tournament.objects.filter(check_ins_lapse_at__lte=until)
    sweep_each(over.values_list("pk", flat=True), lapse_check_ins, now)
    repeating = Repeat.objects.filter(due_at__lte=until)
    sweep_each(repeating.values_list("pk", flat=True), create_if_due, now)
    near = RoundTime.objects.filter(remind_at__lte=until)
    sweep_each(set(near.values_list("tournament_id", flat=True)), remind, now)


def _publish_if_current(
    tournament_id: int,
    plan: Plan,
    coming: NextRound,
    by: Member | None,
    now: datetime,
    draft_stamp: str | None = None,
) -> bool:
    with transaction.atomic():
        tournament = lock(tournament_id)
        # Taking the lock has itself counted as one.
        if tournament.revision != coming.revision + 1:
            return False
        if (
            draft_stamp
            and not Draft.objects.filter(tournament=tournament, stamp=draft_stamp).exists()
        ):
            return False
        tables = _publish(tournament, plan, coming, by, now)
    if tables:
        tell_pairings(tables[0].round_id, now)
    # One short transaction each, so that other games go on. The sweep opens the rest.
    for table in tables[:BOARDS_OPENED_AT_ONCE]:
        if table.match.next_leg_at:
            start_leg_if_due(table.match_id, now)
    return True


def _publish(
    tournament: Tournament, plan: Plan, coming: NextRound, by: Member | None, now: datetime
) -> list[Table]:
    situation, entries = coming.situation, coming.entries
    snapshot = snapshot_before(tournament, coming.number)
    lapse_waiting(tournament)
    if coming.is_extra:
        make_room(tournament, coming.number, now)
    if coming.number == 1:
        give_numbers(entries)
        tournament.rounds_asked = tournament.rounds_planned
        not_here = tournament.entries.filter(number=None, status=Entry.Status.PLAYING)
        if not tournament.system.has_draw and coming.rounds_planned > 1:
            absent = Member.objects.filter(entries__in=not_here)
            tell_entrants(tournament, absent, "set-aside", now)
        not_here.update(status=Entry.Status.MISSING)
        refresh_entrants(tournament)
    if not tournament.system.is_bracket:
        tournament.rounds_planned = coming.rounds_planned + plan.extra_rounds
    tournament.rounds_total, tournament.next_round_at = (
        coming.rounds_total + plan.extra_rounds,
        None,
    )
    tournament.status, tournament.is_cut_short = Tournament.Status.RUNNING, False
    tournament.save()
    Draft.objects.filter(tournament=tournament).delete()
    window = times_for_new_round(tournament, coming.number, now)
    has_timer = tournament.round_length and not window
    round_ = tournament.rounds.create(
        **window,
        number=coming.number,
        is_knockout=coming.number > coming.rounds_planned,
        pool=situation.active if situation.round == 1 else [],
        swaps=plan.swaps,
        started_at=now,
        timer_ends_at=now + tournament.round_length if has_timer else None,
    )
    keep_snapshot(snapshot, round_)
    tables = (seat_encounters if coming.teams else _seat_players)(round_, plan, coming, now)
    if tournament.may_overlap(coming.number + 1):
        schedule_next_round(tournament, None)
        tournament.save()
    by_hand = plan.swaps or any(note.code == "by-hand" for note in plan.notes)
    text = (
        _("Published round %(number)d, changed by hand.")
        if by_hand
        else _("Published round %(number)d.")
    )
    log(tournament, by, now, text, number=coming.number)
    # Otherwise it has nothing to do, and would hold the lock for longer.
    if round_.is_knockout or not tables or not all(each.is_playing for each in entries.values()):
        settle(tournament.pk, now)
    return tables


def _seat_players(round_: Round, plan: Plan, coming: NextRound, now: datetime) -> list[Table]:
    tournament, entries = round_.tournament, coming.entries
    seatings = dict(enumerate(plan.tables, start=tournament.first_table))
    tables = seat_tables(round_, seatings, entries, now, walkovers=True)
    give_byes(round_, plan.rests, entries)
    unasked = (each.player for each in plan.rests if each.player not in coming.situation.requested)
    tell_entrants(tournament, (entries[number].member for number in unasked), "bye", now)
    return tables

"""Taking a round back, to exactly what stood before it was published."""

import secrets
from collections.abc import Collection, Mapping
from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.play.actions.endings import lock_all_and_end_played_out
from games.play.models import Game, Match
from games.players.models import Member
from games.rules.errors import Refused
from tournaments.actions.common import lock_as_organiser, log, refresh_entrants
from tournaments.actions.extra_rounds import close_up
from tournaments.actions.placings import award
from tournaments.actions.progress import schedule_next_round, settle
from tournaments.actions.seating import remove_tables
from tournaments.actions.telling import players_of, retract_from, tell_entrants
from tournaments.models import Draft, Entry, Report, Round, Snapshot, Tournament
from tournaments.queries.next_round import require_rounds
from tournaments.wording import describe

OVERWRITTEN = ("rounds_planned", "rounds_total", "rounds_asked")


def snapshot_before(tournament: Tournament, number: int) -> Snapshot:
    statuses = tournament.entries.values_list("pk", "status") if number == 1 else ()
    return Snapshot(
        changes={name: [getattr(tournament, name)] for name in OVERWRITTEN},
        statuses={str(pk): status for pk, status in statuses},
        draft=Draft.objects.filter(tournament=tournament).values("plan", "fingerprint").first(),
    )


def keep_snapshot(snapshot: Snapshot, round_: Round) -> None:
    for name, values in snapshot.changes.items():
        values.append(getattr(round_.tournament, name))
    snapshot.round = round_
    snapshot.save()


@transaction.atomic
def undo_round(
    tournament_id: int, round_id: int, by: Member, now: datetime, discarding: Collection[int] = ()
) -> None:
    """Take back the latest round, if nothing in it has been decided.

    `discarding` has the ids of the players' reports that the organiser was warned of.
    """
    tournament = lock_as_organiser(tournament_id, by)
    require_rounds(tournament)
    round_ = tournament.rounds.last()
    if round_ is None or round_.pk != round_id or tournament.status == Tournament.Status.CANCELLED:
        raise Refused(_("Only the latest round can be undone."), "stale")
    _require_undecided(round_)
    _discard_reports(round_, discarding, by, now)
    # A round that an earlier version published has none.
    snapshot = Snapshot.objects.filter(round=round_).first() or Snapshot(changes={}, statuses={})
    paired = Q(participations__match__table__round=round_)
    concerned = players_of(tournament)
    if round_.number > 1 and not tournament.team_boards:
        concerned = concerned.filter(paired | Q(entries__byes__round=round_)).distinct()
    told = list(concerned)
    remove_tables(round_.tables.all(), now)
    round_.delete()
    close_up(round_, now)
    _restore_tournament(tournament, snapshot, is_first=round_.number == 1)
    if round_.number == 1:
        retract_from(tournament, told, "set-aside")
        _restore_entries(tournament, snapshot.statuses, by, now)
    else:
        settle(tournament.pk, now)
        tournament.refresh_from_db()
    _restore_start(tournament, snapshot, now)
    award(tournament)
    retract_from(tournament, told, "bye", "undone", "stood-down")
    tell_entrants(tournament, told, "undone", now, by)
    log(tournament, by, now, _("Undid round %(number)d."), number=round_.number)
    refresh_entrants(tournament)


def _require_undecided(round_: Round) -> None:
    # Locked, so that no game can end between this check and its removal.
    lock_all_and_end_played_out(Match.objects.filter(table__round=round_))
    has_result = Q(match__status__in=(Match.Status.FINISHED, Match.Status.FORFEITED))
    has_result |= Q(match__status=Match.Status.PLAYING, match__games__status=Game.Status.FINISHED)
    has_result |= Q(match__provisional__isnull=False) | Q(match__rated_result__isnull=False)
    for table in round_.tables.filter(has_result):
        if not table.is_walkover:
            text = _("Table %(number)d has a result. Make it void first, or correct it instead.")
            raise Refused(text % {"number": table.number})


def _discard_reports(round_: Round, warned_of: Collection[int], by: Member, now: datetime) -> None:
    for report in Report.objects.filter(table__round=round_).select_related("table__match"):
        table = report.table
        if report.pk not in warned_of:
            text = _(
                "Not undone: a player has reported a result at table %(number)d. Look at it first."
            )
            raise Refused(text % {"number": table.number}, "reported")
        result = describe(report.verdict, table.match.read_players())
        text = _("Discarded the report from table %(table)d: %(result)s.")
        log(round_.tournament, by, now, text, table=table.number, result=result)


def _restore_tournament(tournament: Tournament, snapshot: Snapshot, is_first: bool) -> None:
    if is_first:
        tournament.rounds_planned = tournament.rounds_asked or tournament.rounds_planned
        tournament.rounds_total, tournament.paused_at = 0, None
    for name, (before, after) in snapshot.changes.items():
        # A number of rounds that the organiser has chosen since then stands.
        if is_first or tournament.is_cut_short or getattr(tournament, name) == after:
            setattr(tournament, name, before)
    tournament.is_cut_short &= not (is_first or snapshot.changes)
    tournament.status = Tournament.Status.OPEN if is_first else Tournament.Status.RUNNING
    tournament.ended_at = None
    tournament.save()
    tournament.entries.update(final_rank=None)


def _restore_entries(
    tournament: Tournament, before: Mapping[str, str], by: Member, now: datetime
) -> None:
    """Those who had a place have it again. Others queue for what is left, in order of entry."""
    entries = tournament.entries.all()
    entries.update(is_struck_out=False)
    if tournament.seeding != Tournament.Seeding.GIVEN:
        entries.filter(status=Entry.Status.WITHDRAWN).delete()
        entries.update(number=None, rating=None)
        tournament.teams.filter(is_withdrawn=True).delete()
        tournament.teams.update(number=None)
    still_in = list(entries.exclude(status=Entry.Status.WITHDRAWN).select_related("member"))
    had_place = {each.pk for each in still_in if before.get(str(each.pk)) == Entry.Status.PLAYING}
    queue = sorted(
        (each for each in still_in if each.pk not in had_place), key=lambda each: each.pk
    )
    room = len(queue) if tournament.entry_limit is None else tournament.entry_limit - len(had_place)
    waiting = queue[max(0, room) :]
    entries.filter(pk__in=[each.pk for each in still_in]).update(status=Entry.Status.PLAYING)
    entries.filter(pk__in=[each.pk for each in waiting]).update(status=Entry.Status.WAITING)
    moved_down = (each.member for each in waiting if each.status != Entry.Status.WAITING)
    tell_entrants(tournament, moved_down, "waiting", now, by)


def _restore_start(tournament: Tournament, snapshot: Snapshot, now: datetime) -> None:
    """Only a laid-out time that is still to come, or the same round would start again at once."""
    schedule_next_round(tournament, None)
    if snapshot.draft or (tournament.next_round_at and tournament.next_round_at <= now):
        tournament.next_round_at = None
    tournament.save()
    if snapshot.draft:
        values = snapshot.draft | {"stamp": secrets.token_hex(8)}
        Draft.objects.update_or_create(tournament=tournament, defaults=values)

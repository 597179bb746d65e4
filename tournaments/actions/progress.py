"""Brings a tournament into line with its results. Safe at any time, and any number of times."""

from collections.abc import Iterable
from datetime import datetime
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games.live.publish import refresh_members
from games.notices.actions.telling import send
from games.play.actions.notify import drafts_for
from games.play.actions.results import decide
from games.play.models import Match, Participant
from games.players.models import Member
from games.rules.verdicts import Verdict
from tournaments.actions.attendance import mark
from tournaments.actions.common import lock, log, refresh, refresh_entrants
from tournaments.actions.drop_in import settle_night
from tournaments.actions.misses import flag_repeated_misses
from tournaments.actions.placings import award, store_final_ranks
from tournaments.actions.seating import give_byes, remove_tables, seat_tables
from tournaments.actions.telling import tell_entrants, tell_pairings, tell_round_over
from tournaments.models import Draft, Entry, Round, Table, Tournament
from tournaments.pairing.knockout import Tie, bracket_for
from tournaments.pairing.plans import Seating
from tournaments.pairing.reasons import walkover
from tournaments.pairing.tables import order_seats
from tournaments.queries.history import History, Meeting, deciding_pair
from tournaments.queries.misses import is_a_miss

__all__ = [
    "note_change_of_players",
    "on_match_progressed",
    "replan",
    "reschedule",
    "schedule_next_round",
    "settle",
    "store_final_ranks",
]


def on_match_progressed(match_id: int, now: datetime, **_signal: Any) -> None:
    """It follows every leg of every table, so it does no more than it must."""
    for table in Table.objects.filter(match=match_id).select_related("round", "match"):
        round_, match = table.round, table.match
        refresh(Tournament(pk=round_.tournament_id))
        if table.is_settled or match.is_playing:
            continue
        # A plain result in mid-round changes only the standings, which are never stored.
        is_plain = match.status == Match.Status.FINISHED and not (
            round_.is_knockout or table.sitting
        )
        if (
            is_plain
            and not match.participants.filter(forfeited=True).exists()
            and _awaited(round_.tables.all()).exists()
        ):
            with transaction.atomic():
                Table.objects.filter(pk=table.pk).update(is_settled=True)
        else:
            settle(round_.tournament_id, now)


@transaction.atomic
def settle(tournament_id: int, now: datetime) -> None:
    tournament = lock(tournament_id)
    if not tournament.system.has_rounds:
        settle_night(tournament, now)
        return
    _set_aside_no_shows(tournament, now)
    if tournament.status not in (Tournament.Status.RUNNING, Tournament.Status.FINISHED):
        return
    was_over = tournament.is_over
    # Mending one round can change who belongs in the next.
    while _mend_bracket(history := History(tournament), now):
        pass
    tables = Table.objects.filter(round__tournament=tournament)
    unfinished = set(_awaited(tables).values_list("round_id", flat=True))
    if not (unfinished or tournament.has_main_round_after(len(history.rounds))):
        # Neither a top cut nor the podium can rest on a provisional result.
        adjourned = tables.filter(match__status=Match.Status.PLAYING)
        unfinished = set(adjourned.values_list("round_id", flat=True))
    for round_, ties in zip(history.knockout_rounds, history.bracket, strict=False):
        if any(tie.order is None for tie in ties):
            unfinished.add(round_.pk)
    changed = [
        each for each in history.rounds if (each.ended_at is None) != (each.pk in unfinished)
    ]
    for round_ in changed:
        round_.ended_at = None if round_.ended_at else now
        round_.save()
    if not unfinished and len(history.rounds) >= tournament.rounds_total:
        tournament.status, tournament.next_round_at = Tournament.Status.FINISHED, None
        tournament.ended_at, tournament.paused_at = tournament.ended_at or now, None
        store_final_ranks(history.standings())
    else:
        tournament.entries.exclude(final_rank=None).update(final_rank=None)
        tournament.status, tournament.ended_at = Tournament.Status.RUNNING, None
        if unfinished and not tournament.may_overlap(len(history.rounds) + 1):
            tournament.next_round_at = None
        elif changed and not unfinished:
            schedule_next_round(tournament, now + tournament.round_break)
    if ended := [each for each in changed if each.ended_at]:
        tell_round_over(tournament, ended)
    if changed:
        refresh_entrants(tournament)
    tournament.save()
    if was_over or tournament.is_over:
        award(tournament)
    refresh(tournament)


def _awaited(tables: QuerySet[Table]) -> QuerySet[Table]:
    """In play, and not adjourned."""
    return tables.filter(match__status=Match.Status.PLAYING, match__provisional__isnull=True)


def note_change_of_players(tournament: Tournament, now: datetime) -> None:
    """Which can make a table possible at once, where there are no rounds to wait for."""
    if tournament.status == Tournament.Status.RUNNING and not tournament.system.has_rounds:
        settle(tournament.pk, now)


def replan(tournament: Tournament, now: datetime) -> None:
    """Save a tournament whose rounds have changed in number, which can finish or reopen it."""
    Draft.objects.filter(tournament=tournament).delete()
    bracket = History(tournament).bracket
    players = min(tournament.cut, tournament.entries.filter(number__isnull=False).count())
    knockout_rounds = len(bracket or bracket_for(players, tournament.table_size))
    tournament.rounds_total, tournament.is_cut_short = (
        tournament.main_rounds + knockout_rounds,
        False,
    )
    tournament.save()
    settle(tournament.pk, now)
    refresh_entrants(tournament)
    tournament.refresh_from_db()


def schedule_next_round(tournament: Tournament, after_break: datetime | None) -> None:
    """At its laid-out time, but not before `after_break`. With neither, it waits.

    A league's round with no time of its own lets the last one's window run out.
    """
    paired = tournament.rounds.count()
    planned = [each.starts_at for each in tournament.round_times.filter(number=paired + 1)]
    if after_break and tournament.window_days and not planned:
        planned = [
            each.closes_at for each in tournament.rounds.filter(number=paired) if each.closes_at
        ]
    is_due = tournament.starts_rounds_itself and not tournament.paused_at
    # Otherwise a season would be played out on its first night.
    is_due &= bool(planned) or not tournament.system.is_open_ended
    times = [*planned, *filter(None, [after_break])]
    tournament.next_round_at = max(times) if times and is_due else None


def reschedule(tournament: Tournament, now: datetime) -> None:
    """After a change to when rounds start."""
    rounds = list(tournament.rounds.all())
    if rounds and all(each.ended_at for each in rounds):
        ended_at = max(each.ended_at or now for each in rounds)
        schedule_next_round(tournament, max(ended_at + tournament.round_break, now))
    elif not rounds or tournament.may_overlap(len(rounds) + 1):
        schedule_next_round(tournament, None)


def _set_aside_no_shows(tournament: Tournament, now: datetime) -> None:
    """Stop pairing whoever has just forfeited, or each round would keep someone else waiting."""
    unsettled = Table.objects.filter(round__tournament=tournament, is_settled=False)
    ended = list(unsettled.exclude(match__status=Match.Status.PLAYING).values_list("pk", flat=True))
    forfeited = Participant.objects.filter(match__table__in=ended, forfeited=True)
    # A league's round keeps nobody waiting, and one missed match says little about next week.
    absent = forfeited.filter(match__table__round__fallback_at=None).values("member")
    in_a_league = forfeited.filter(match__table__round__fallback_at__isnull=False)
    for each in in_a_league.filter(match__is_ruled=False):
        log(tournament, None, now, _("%(name)s forfeited %(match)s."), name=each, match=each.match)
    misses = in_a_league.filter(is_a_miss()).values_list("member", flat=True)
    if tournament.window_days and (late := list(misses)):
        flag_repeated_misses(tournament, late, now)
    if tournament.needs_check_in and tournament.system.pairs_who_is_here:
        # Only in the latest round, since a correction can make a forfeit of any.
        latest = forfeited.filter(match__table__round=tournament.rounds.last()).values("member")
        mark(tournament, list(Member.objects.filter(pk__in=latest)), False, None, now)
        absent = absent.none()
    if tournament.team_boards:
        # Who plays next is for their captain to say.
        absent = absent.none()
    for entry in tournament.entries.filter(member__in=absent, status=Entry.Status.PLAYING):
        entry.status = Entry.Status.MISSING
        entry.save()
        refresh_members(entry.member_id)
        if tournament.has_main_round_after(tournament.rounds.count()):
            tell_entrants(tournament, [entry.member], "set-aside", now)
        log(
            tournament,
            None,
            now,
            _("%(name)s forfeited, and is not paired until back."),
            name=entry,
        )
    Table.objects.filter(pk__in=ended).update(is_settled=True)


def _mend_bracket(history: History, now: datetime) -> bool:
    """Give each knockout round the tables that the results before it call for."""
    changed = False
    for index, (round_, ties) in enumerate(
        zip(history.knockout_rounds, history.bracket, strict=False)
    ):
        for tie in ties:
            changed |= _mend_tie(
                history, round_, tie, history.knockout_ties.get((index, tie.slot), []), now
            )
        unopposed = {tie.seated[0] for tie in ties if len(tie.seated) == 1}
        if unopposed != set(round_.byes.values_list("entry__number", flat=True)):
            round_.byes.all().delete()
            give_byes(
                round_, [walkover(each, index + 1) for each in sorted(unopposed)], history.entries
            )
    return changed


def _mend_tie(
    history: History, round_: Round, tie: Tie, meetings: list[Meeting], now: datetime
) -> bool:
    tournament, tables = history.tournament, round_.tables.filter(slot=tie.slot)
    if meetings and {each.number for each in meetings[0].players} != set(tie.seated):
        text = _("Struck out round %(round)d’s %(match)s: a result before it has changed.")
        log(tournament, None, now, text, round=round_.number, match=tables[0].match)
        _strike_out(round_, tables, meetings, now)
        return True
    pair = deciding_pair(meetings)
    if pair < len(meetings) - 1:
        _strike_out(round_, tables.filter(pair__gt=pair), meetings, now)
        return True
    if pair < len(meetings) or len(tie.seated) < 2:
        return False
    if pair:
        first = tables[0]
        number, online = first.number, first.match.online
        players = tuple(each.number for each in meetings[-1].players)
    else:
        taken = set(round_.tables.values_list("number", flat=True))
        number, online = next(n for n in count(tournament.first_table) if n not in taken), None
        players = order_seats([history.cards[each] for each in tie.seated])
    if earlier := round_.struck_out.pop(_key(tie.slot, pair, players), None):
        round_.save()
        match = decide(earlier["match"], Verdict.load(earlier["verdict"]), now)
        Match.objects.filter(pk=match.pk).update(is_ruled=earlier["is_ruled"])
        place = {"number": number, "slot": tie.slot, "pair": pair}
        round_.tables.create(
            **place, pairs_allowed=earlier["allowed"], match=match, is_settled=True
        )
        log(
            tournament,
            None,
            now,
            _("Restored round %(round)d’s %(match)s."),
            round=round_.number,
            match=match,
        )
        return True
    # Nobody forfeits here for having left: they left thinking that they were out.
    seating = Seating(players, slot=tie.slot, online=online)
    seat_tables(round_, {number: seating}, history.entries, now + tournament.leg_interval, pair)
    tell_pairings(round_.pk, now)
    return True


def _strike_out(
    round_: Round, tables: Iterable[Table], meetings: list[Meeting], now: datetime
) -> None:
    players = [each.number for each in meetings[0].players]
    for table in (listed := list(tables)):
        if (verdict := table.match.verdict) and not verdict.is_void:
            round_.struck_out[_key(table.slot, table.pair, players)] = {
                "match": table.match_id,
                "verdict": verdict.dump(),
                "is_ruled": table.match.is_ruled,
                "allowed": table.pairs_allowed,
            }
    round_.save()
    seated = [each.member for each in listed[0].match.read_players()]
    remove_tables(listed, now)
    tournament = round_.tournament
    send(drafts_for(seated, "struck-out", tournament.get_absolute_url(), what=tournament.name), now)


def _key(slot: int, pair: int, players: Iterable[int]) -> str:
    return f"{slot} {pair} {sorted(players)}"

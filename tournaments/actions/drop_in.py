"""Keeps a drop-in night going. The caller holds the tournament's lock."""

from collections.abc import Sequence
from dataclasses import astuple, replace
from datetime import datetime, timedelta
from itertools import count

from django.db.models import Max, Q
from django.utils.translation import gettext_lazy as _

from games.live.publish import refresh_members
from games.notices.actions.telling import lapse_at
from games.play.engagements import engagements_of
from games.play.models import Match
from tournaments.actions.attendance import mark
from tournaments.actions.common import log, refresh, refresh_entrants
from tournaments.actions.placings import award, store_final_ranks
from tournaments.actions.seating import is_online, seat_tables
from tournaments.actions.telling import paths_to, retract_from, tell_entrants, tell_pairings
from tournaments.models import Entry, Table, Tournament
from tournaments.pairing.lobby import Lobby
from tournaments.pairing.plans import Seating
from tournaments.pairing.situation import Situation
from tournaments.queries.history import History
from tournaments.queries.nights import Night

# For someone who is free here, but in a live game elsewhere on the site.
LOOK_AGAIN = timedelta(seconds=5)


def settle_night(tournament: Tournament, now: datetime, is_asked: bool = False) -> list[Table]:
    """Take in results, seat whoever can be seated, and finish it once it has ended.

    Real boards wait until it `is_asked`, unless the night pairs by itself.
    """
    night = Night(history := History(tournament))
    if not history.rounds:
        return []
    _take_in_results(history, now)
    if tournament.status == Tournament.Status.CANCELLED:
        return []
    _close_if_time_is_up(tournament, history.rounds[0].timer_ends_at, now)
    _note_who_is_free(night, now)
    _finish_or_reopen(night, now)
    tables, tournament.next_round_at = [], None
    if night.is_pairing:
        lobby, is_anyone_busy = _lobby(night, now, is_asked)
        situation = Situation(tournament.system.key, {}, (), figures=lobby)
        tables = seat(night, tournament.system.pair(situation).tables, now)
        seconds = night.lobby(now).next_change()
        looks = [
            history.rounds[0].timer_ends_at,
            None if seconds is None else now + timedelta(seconds=seconds),
            now + LOOK_AGAIN if is_anyone_busy else None,
        ]
        tournament.next_round_at = min(filter(None, looks), default=None)
    tournament.save()
    refresh(tournament)
    return tables


def seat(night: Night, seatings: Sequence[Seating], now: datetime) -> list[Table]:
    """At the lowest numbers that are free. Those of the club's boards are kept for them."""
    if not seatings:
        return []
    tournament, entries, [round_] = night.tournament, night.history.entries, night.history.rounds
    taken, numbered = {number for _member, number, _online in night.seats}, {}
    for each in seatings:
        first = 1 + (tournament.boards or 0) * is_online(tournament, each, entries)
        taken.add(number := next(n for n in count(first) if n not in taken))
        numbered[number] = each
    last = round_.tables.aggregate(last=Max("sitting"))["last"] or 0
    sittings = dict(zip(numbered, count(last + 1), strict=False))
    tables = seat_tables(round_, numbered, entries, now, sittings=sittings)
    _set_free_since([entries[number] for each in seatings for number in each.players], None)
    tell_pairings(round_.pk, now)
    return tables


def _take_in_results(history: History, now: datetime) -> None:
    tournament = history.tournament
    unsettled = Table.objects.filter(round=history.rounds[0], is_settled=False)
    ended = list(unsettled.exclude(match__status=Match.Status.PLAYING).values_list("pk", flat=True))
    if not ended:
        return
    changed, absent = {}, []
    for meeting in history.meetings_at(Q(match__table__in=ended)):
        for player, line in zip(meeting.players, history.lines_of(meeting), strict=True):
            entry = changed[player.number] = history.entries[player.number]
            others = [each for each in entry.results if each[0] != meeting.table_id]
            # A correction says nothing of where they are now.
            if player.forfeited and entry.checked_in and len(others) == len(entry.results):
                entry.checked_in = False
                absent.append(entry.member)
            entry.results = sorted([*others, [meeting.table_id, *astuple(line)]])
    Entry.objects.bulk_update(changed.values(), ["results"])
    Table.objects.filter(pk__in=ended).update(is_settled=True)
    members = [each.member_id for each in changed.values()]
    lapse_at(members, ["paired", "opponent-left"], paths_to(Table.objects.filter(pk__in=ended)))
    refresh_members(*members)
    mark(tournament, absent, False, None, now)
    if absent and not (tournament.is_cut_short or tournament.is_over):
        retract_from(tournament, absent, "set-aside")
        tell_entrants(tournament, absent, "set-aside", now)


def _close_if_time_is_up(tournament: Tournament, ends_at: datetime | None, now: datetime) -> None:
    if ends_at and ends_at <= now and not (tournament.is_cut_short or tournament.paused_at):
        tournament.is_cut_short = True
        log(tournament, None, now, _("Time is up. Matches under way are played out."))
        refresh_entrants(tournament)


def _note_who_is_free(night: Night, now: datetime) -> None:
    def is_free(entry: Entry) -> bool:
        is_here = entry.is_playing and entry.checked_in and not night.tournament.is_cut_short
        return is_here and entry.member_id not in night.at_a_table

    entries = night.history.entries.values()
    _set_free_since([each for each in entries if is_free(each) and not each.free_since], now)
    _set_free_since([each for each in entries if each.free_since and not is_free(each)], None)


def _set_free_since(entries: Sequence[Entry], moment: datetime | None) -> None:
    for each in entries:
        each.free_since = moment
    Entry.objects.filter(pk__in=[each.pk for each in entries]).update(free_since=moment)


def _finish_or_reopen(night: Night, now: datetime) -> None:
    tournament, was_over = night.tournament, night.tournament.is_over
    if tournament.is_cut_short and not night.seats:
        tournament.status, tournament.paused_at = Tournament.Status.FINISHED, None
        tournament.ended_at = tournament.ended_at or now
        store_final_ranks(night.history.standings())
    elif was_over:
        tournament.status, tournament.ended_at = Tournament.Status.RUNNING, None
        tournament.entries.update(final_rank=None)
    else:
        return
    tournament.save()
    tournament.rounds.update(ended_at=tournament.ended_at)
    award(tournament)
    refresh_entrants(tournament)


def _lobby(night: Night, now: datetime, is_asked: bool) -> tuple[Lobby, bool]:
    """Without anyone who is in a live game elsewhere, and whether there is such a one."""
    lobby, entries = night.lobby(now), night.history.entries
    online = [entries[each.number].member for each in lobby.free if each.can_be_online]
    games = engagements_of([each for each in online if not each.bot], now) if online else {}
    busy = {pk for pk, own in games.items() if any(each.holds_player(now) for each in own)}
    free = [each for each in lobby.free if entries[each.number].member_id not in busy]
    lobby = replace(lobby, free=free, playing=lobby.playing + len(busy))
    if is_asked:
        return replace(lobby, longest_wait=0), bool(busy)
    return lobby if night.tournament.pairs_itself else replace(lobby, boards=0), bool(busy)

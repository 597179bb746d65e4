"""What the results so far mean for one player."""

from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any, NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.play.models import Match
from games.players.models import Member
from tournaments.models import Entry, Table, Tournament
from tournaments.queries.history import History, deciding_pair

JUST_PLAYED = timedelta(hours=1)


class Prospect(NamedTuple):
    text: str = ""
    is_done: bool = False


def stage_name(to_go: int, number: int) -> str:
    names = {1: _("Final"), 2: _("Semi-finals"), 3: _("Quarter-finals")}
    return names.get(to_go, _("Round %(number)d") % {"number": number})


def stage_of(table: Table) -> str:
    if table.sitting:
        return capfirst(table.place)
    to_go = table.rounds_to_go
    return _("Third place") if to_go == 1 and table.slot else stage_name(to_go, table.round.number)


def seed_remarks(history: History) -> dict[int, str]:
    """By table id, where the figures were level and the seeding decided something."""
    remarks = {}
    for (index, slot), finish in history.finishes.items():
        meetings = history.knockout_ties[index, slot]
        deciding = meetings[deciding_pair(meetings)]
        ranks = {each.number: each.rank for each in deciding.players}
        level = [
            str(history.entries[ahead])
            for ahead, behind in pairwise(finish.order)
            if ranks[ahead] == ranks[behind]
        ]
        if level:
            text = _("Level, so the higher seed is placed ahead: %(names)s.")
            remarks[deciding.table_id] = text % {"names": ", ".join(level)}
    return remarks


def prospect_of(history: History, number: int | None) -> Prospect:
    """Nothing during the main rounds, or while their match in the knockout is undecided."""
    tournament = history.tournament
    ties = [
        (index, tie)
        for index, stage in enumerate(history.bracket)
        for tie in stage
        if number and number in tie.players
    ]
    if not ties:
        is_left_out = number and _misses_the_cut(history, number)
        return Prospect(_("You are not in the top cut."), True) if is_left_out else Prospect()
    index, tie = ties[-1]
    to_go = len(history.bracket) - index
    if tie.order is not None and (to_go > 1 or number not in tie.order):
        return Prospect(_("You are out of the knockout."), True)
    if tie.order and tie.order[0] == number and not tie.is_third_place:
        return Prospect(_("You win the tournament!"), True)
    if tie.order:
        return _placing(history, number or 0)
    if index < len(history.knockout_rounds) or tournament.is_over or tournament.is_cut_short:
        return Prospect()
    if tie.is_third_place:
        return Prospect(_("You play next for third place."))
    stage = stage_name(to_go, tournament.main_rounds + index + 1)
    return Prospect(_("You are through. Next: %(stage)s.") % {"stage": stage})


def _placing(history: History, number: int) -> Prospect:
    if history.tournament.team_boards:
        own = history.entries[number].squad_id
        place = next(team.final_rank for team in history.tournament.teams.all() if team.pk == own)
        text = _("Your team finishes in place %(place)s.") % {"place": place}
        return Prospect(text if place else "", True)
    standing = history.rows[number].standing
    if standing.rank == 1 and standing.is_placed:
        is_shared = sum(each.standing.rank == 1 for each in history.rows.values()) > 1
        return Prospect(
            _("You share first place!") if is_shared else _("You win the tournament!"), True
        )
    return Prospect(_("You finish in place %(place)d.") % {"place": standing.rank}, True)


def _misses_the_cut(history: History, number: int) -> bool:
    tournament, rounds = history.tournament, history.rounds
    if history.bracket or not tournament.cut:
        return bool(tournament.cut)
    is_next = len(rounds) == tournament.rounds_planned and all(each.ended_at for each in rounds)
    still_in = [each for each, entry in history.entries.items() if entry.is_playing]
    is_waiting = is_next and not tournament.is_over and number in still_in
    return is_waiting and number not in history.seeds_from(still_in)


class Sequel(NamedTuple):
    """What follows a player's match. It names nobody of theirs, so many share one."""

    prospect: Prospect
    remark: str
    tables_left: int = 0
    playoff_at: datetime | None = None
    round_at: datetime | None = None
    waits_for_organiser: bool = False
    # To the night's page, which says why they wait.
    goes_back: bool = False


def sequel_of(history: History, table_id: int, member_id: int) -> Sequel | None:
    """None while the match is on, or once the player has moved on from it."""
    tournament = history.tournament
    if not tournament.system.has_rounds:
        return _sequel_at_night(history, table_id, member_id)
    meeting = next((each for each in history.meetings if each.table_id == table_id), None)
    if meeting is None or meeting.status == Match.Status.PLAYING:
        return None
    seated = (history.entries[each.number] for each in meeting.players)
    entry = next((each for each in seated if each.member_id == member_id), None)
    if entry is None or tournament.paused_at or tournament.status == Tournament.Status.CANCELLED:
        return None
    remark = seed_remarks(history).get(table_id, "") if history.bracket else ""
    if tournament.status == Tournament.Status.FINISHED:
        return Sequel(_placing(history, entry.number or 0), remark)
    prospect = prospect_of(history, entry.number)
    if entry.status == Entry.Status.MISSING and not prospect.is_done:
        text = _("You were absent, so you won’t be paired until you say that you’re back.")
        return Sequel(Prospect(text), remark)
    if not entry.is_playing and not prospect.is_done:
        return None
    if prospect.is_done or meeting.round < len(history.rounds):
        return Sequel(prospect, remark)
    in_play = [each for each in history.meetings if each.status == Match.Status.PLAYING]
    for each in in_play:
        if each.pair and any(player.number == entry.number for player in each.players):
            playoff = Match.objects.filter(table=each.table_id, leg=0)
            return Sequel(
                prospect, remark, 0, playoff.values_list("next_leg_at", flat=True).first()
            )
    if any(each.ended_at is None for each in history.rounds):
        return Sequel(prospect, remark, len(in_play))
    round_at = None if tournament.window_days else tournament.next_round_at
    return Sequel(prospect, remark, 0, None, round_at, tournament.next_round_at is None)


def _sequel_at_night(history: History, table_id: int, member_id: int) -> Sequel | None:
    entry = next((each for each in history.entries.values() if each.member_id == member_id), None)
    if entry is None or not entry.results or entry.results[-1][0] != table_id:
        return None
    if history.tournament.status == Tournament.Status.FINISHED:
        return Sequel(_placing(history, entry.number or 0), "")
    return None if history.tournament.is_over else Sequel(Prospect(), "", goes_back=True)


def is_fresh(match: Match, now: datetime) -> bool:
    return match.ended_at is None or match.ended_at >= now - JUST_PLAYED


def after_match(match_id: int, viewer: Member, now: datetime) -> dict[str, Any]:
    """What follows, if the viewer has just played that match in a tournament."""
    for table in Table.objects.filter(match=match_id).select_related("match", "round__tournament"):
        tournament = table.round.tournament
        if is_fresh(table.match, now) and (
            sequel := sequel_of(History(tournament), table.pk, viewer.pk)
        ):
            return sequel._asdict() | {"tournament": tournament}
    return {}

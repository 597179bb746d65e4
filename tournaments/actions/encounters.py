"""Seating a round's encounters, and a reserve in one of them."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.play.actions.endings import lock_and_end_played_out
from games.play.models import Match
from games.players.models import Member
from games.rules.errors import Refused
from tournaments.actions.common import log
from tournaments.actions.line_ups import lock_for_captain, tell_of_deadline
from tournaments.actions.progress import settle
from tournaments.actions.seating import give_byes, remove_tables, seat_tables
from tournaments.actions.telling import retract_from, tell_entrants, tell_pairings
from tournaments.models import Board, Encounter, Entry, Report, Round, Table, Team
from tournaments.pairing.line_ups import in_seat_order, is_in_order
from tournaments.pairing.plans import Note, Plan, Rest, Seating
from tournaments.queries.lists import numbered_entries, runs_desk
from tournaments.queries.next_round import NextRound
from tournaments.queries.teams import line_up_of, squad_of, squads_of
from tournaments.standings.cards import Kind


def seat_encounters(round_: Round, plan: Plan, coming: NextRound, now: datetime) -> list[Table]:
    """With the line-ups as they stand. The caller holds the lock."""
    tournament, teams = round_.tournament, coming.teams
    if coming.number == 1:
        for number, team in teams.items():
            team.number = number
        Team.objects.bulk_create(
            teams.values(), update_conflicts=True, unique_fields=["id"], update_fields=["number"]
        )
    paired = [
        Encounter(first=teams[each.players[0]], second=teams[each.players[1]], notes=each.notes)
        for each in plan.tables
    ]
    resting = [Encounter(first=teams[e.player], rest=e.kind, notes=e.notes) for e in plan.rests]
    for number, encounter in enumerate([*paired, *resting], start=1):
        encounter.round, encounter.number = round_, number
    Encounter.objects.bulk_create([*paired, *resting])
    squads, boards, online = squads_of(coming.entries.values()), [], {}
    for encounter, seating in zip(paired, plan.tables, strict=True):
        sides = (teams[each] for each in seating.players)
        line_ups = (line_up_of(t, squads.get(t.pk, []), tournament.team_boards) for t in sides)
        online[encounter.pk] = seating.online
        boards += [
            Board(encounter=encounter, number=number, first=first, second=second)
            for number, (first, second) in enumerate(zip(*line_ups, strict=True), start=1)
        ]
    Board.objects.bulk_create(boards)
    tables = _seat(round_, boards, coming.entries, online, now)
    seated = {each for b in boards if b.first and b.second for each in (b.first, b.second)}
    idle = [
        e for t in teams.values() if t.is_playing for e in squads.get(t.pk, []) if e not in seated
    ]
    tell_entrants(tournament, (each.member for each in idle), "bye", now)
    tell_of_deadline(tournament, list(teams.values()), now)
    return tables


@transaction.atomic
def call_up(
    encounter_id: int, team_id: int, board_number: int, entry_id: int, by: Member, now: datetime
) -> bool:
    """Put a reserve on a board that has not begun. It returns whether the order still holds."""
    tournament, team = lock_for_captain(team_id, by)
    boards = list(Board.objects.filter(encounter=encounter_id).select_related("encounter__round"))
    board = next((each for each in boards if each.number == board_number), None)
    if board is None or team.pk not in (board.encounter.first_id, board.encounter.second_id):
        raise Refused(_("That board is no longer part of the round."), "gone")
    side = "first" if board.encounter.first_id == team.pk else "second"
    squad = squad_of(team)
    if (reserve := next((each for each in squad if each.pk == entry_id), None)) is None:
        raise Refused(_("That player is not in the squad of %(team)s.") % {"team": team})
    playing = [reserve.pk if each == board else getattr(each, f"{side}_id") for each in boards]
    is_right = is_in_order(playing, [each.pk for each in squad])
    if (leaving := getattr(board, side)) != reserve:
        if any(getattr(each, f"{side}_id") == reserve.pk for each in boards):
            raise Refused(_("%(name)s cannot play on two boards.") % {"name": reserve})
        is_desk = runs_desk(by, tournament.pk)
        if leaving is None and not is_desk:
            raise Refused(_("An empty board is forfeited. Only the desk can fill it now."))
        board.encounter.round.tournament = tournament
        _reseat(board, side, reserve, is_desk, now)
        if leaving:
            tell_entrants(
                tournament, [leaving.member], "stood-down", now, by, who=reserve.member.name
            )
        text = (
            _("%(team)s called up %(name)s on board %(board)d.")
            if is_right
            else _("%(team)s called up %(name)s on board %(board)d, out of order.")
        )
        log(tournament, by, now, text, team=team, name=reserve, board=board.number)
        settle(tournament.pk, now)
    return is_right


def _reseat(board: Board, side: str, reserve: Entry, is_desk: bool, now: datetime) -> None:
    round_, online = board.encounter.round, None
    table = round_.tables.filter(number=board.encounter.table_number(board.number)).first()
    if table:
        match = lock_and_end_played_out(table.match_id)
        is_claimed = match.provisional or Report.objects.filter(table=table).exists()
        may_replay = is_desk and match.status == Match.Status.VOID
        if not may_replay and (not match.is_playing or match.begun or is_claimed):
            raise Refused(_("That board has begun, or has a result."), "too-late")
        online = match.online
    if round_.ended_at and round_ != round_.tournament.rounds.last():
        raise Refused(_("A later round has been paired."), "too-late")
    remove_tables([table] if table else [], now)
    round_.byes.filter(entry__in=[each for each in (board.first, board.second) if each]).delete()
    setattr(board, side, reserve)
    board.save()
    seated = [each.member for each in (board.first, board.second) if each]
    retract_from(round_.tournament, seated, "bye", "stood-down")
    _seat(round_, [board], numbered_entries(round_.tournament), {board.encounter_id: online}, now)
    tell_pairings(round_.pk, now)


def _seat(
    round_: Round,
    boards: Sequence[Board],
    entries: dict[int, Entry],
    online: dict[int, bool | None],
    now: datetime,
) -> list[Table]:
    seatings, unopposed = {}, []
    for board in boards:
        players = [each.number or 0 for each in (board.first, board.second) if each]
        if len(players) == 2:
            seating = Seating(
                in_seat_order(board.number, *players), online=online[board.encounter_id]
            )
            seatings[board.encounter.table_number(board.number)] = seating
        elif players:
            unopposed.append(
                Rest(players[0], Kind.FORFEIT_WIN, 1, Note("empty-board", (*players,)))
            )
    give_byes(round_, unopposed, entries)
    return seat_tables(round_, seatings, entries, now)

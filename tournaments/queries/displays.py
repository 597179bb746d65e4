"""A tournament's history, arranged as its pages show it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.play.models import Match
from tournaments.models import Entry, Round, Table
from tournaments.pairing.knockout import Tie
from tournaments.queries.history import History, Meeting, Row
from tournaments.queries.lists import adjourned_tables, tables_of
from tournaments.queries.nights import Night
from tournaments.queries.prospects import seed_remarks, stage_name
from tournaments.queries.teams import Teams
from tournaments.standings.cards import Line, against_each


def chosen_round(history: History, number: int) -> Round | None:
    """The one asked for, or else the first that is unfinished, or else the latest."""
    rounds = history.rounds
    asked = (each for each in rounds if each.number == number)
    unfinished = (each for each in rounds if each.ended_at is None)
    return next(asked, None) or next(unfinished, None) or (rounds[-1] if rounds else None)


def round_context(history: History, round_: Round | None) -> dict[str, Any]:
    night = None if history.tournament.system.has_rounds else Night(history)
    tables = night.tables if night else list(tables_of(round_)) if round_ else []
    if round_:
        for table in tables:
            # This copy has its tournament, which a label needs.
            table.round = round_
    teams = Teams(history) if history.tournament.team_boards else None
    encounters = teams.in_round(round_, tables) if teams and round_ else []
    first_tables = (next(filter(None, (b.table for b in row.boards)), None) for row in encounters)
    return {
        "teams": teams,
        "encounters": encounters,
        "opens_encounter": {
            t.pk: row for t, row in zip(first_tables, encounters, strict=True) if t
        },
        "tournament": history.tournament,
        "night": night,
        "remarks": seed_remarks(history),
        "numbered": history.entries,
        "rounds": history.rounds,
        "round": round_,
        "tables": tables,
        "byes": list(round_.byes.select_related("entry__member")) if round_ else [],
    }


class Place(NamedTuple):
    entry: Entry | None
    seed: int | None
    # One figure for the match, and one for each play-off.
    figures: list[float]
    goes_on: bool


@dataclass(frozen=True)
class Box:
    title: str
    how_decided: str
    places: list[Place]
    table_id: int | None
    is_third_place: bool


def bracket_columns(history: History) -> list[tuple[str, list[Box]]]:
    columns = []
    for index, ties in enumerate(history.bracket):
        to_go, boxes = len(history.bracket) - index, []
        for tie in ties:
            meetings = history.knockout_ties.get((index, tie.slot), [])
            decided = [each for each in meetings if each.status != Match.Status.PLAYING]
            through = (tie.order or ())[: 2 if len(tie.players) > 2 and to_go > 1 else 1]
            places = [
                Place(
                    history.entries[number] if number else None,
                    history.seeds.index(number) + 1 if number else None,
                    [
                        player.game_points if player.score is None else player.score
                        for meeting in decided
                        for player in meeting.players
                        if player.number == number
                    ],
                    number in through,
                )
                for number in tie.players
            ]
            title = _("Third place") if tie.is_third_place else _("Bye") if len(places) < 2 else ""
            table_id = meetings[-1].table_id if meetings else None
            boxes.append(
                Box(title, _how_decided(tie, meetings), places, table_id, tie.is_third_place)
            )
        columns.append((stage_name(to_go, history.tournament.main_rounds + index + 1), boxes))
    return columns


def _how_decided(tie: Tie, meetings: list[Meeting]) -> str:
    """Where the figures alone do not show it."""
    if tie.order is None or len(tie.order) != 2 or len(tie.players) != 2:
        return ""
    last = meetings[-1]
    if last.is_level:
        return _("Level, so the higher seed wins")
    is_close = all(each.score is None and each.game_points == 1 for each in last.players)
    return _("The quicker win decides.") if is_close else ""


def all_play_all(rows: list[Row]) -> dict[int, list[list[Line] | None]]:
    return against_each([row.standing.card for row in rows])


def by_name(tables: list[Table], byes: list[Any]) -> list[dict[str, Any]]:
    """Where each player sits, in the order of their names."""
    seats: list[dict[str, Any]] = [{"member": bye.entry.member, "bye": bye} for bye in byes]
    for table in tables:
        players = list(table.match.participants.all())
        for player in players:
            others = [other for other in players if other is not player]
            role = table.match.rules.role_title(player.position)
            seats.append({"member": player.member, "table": table, "role": role, "others": others})
    return sorted(seats, key=lambda seat: seat["member"].plain_name)


def results_sheet(history: History, number: int) -> dict[str, Any]:
    """For the desk."""
    tournament, context = history.tournament, round_context(history, chosen_round(history, number))
    awaited = [table for table in context["tables"] if table.match.is_playing]
    return context | {
        "awaited": len(awaited),
        "first_awaited": next(iter(awaited), None),
        "is_between_rounds": not tournament.is_over
        and all(each.ended_at for each in history.rounds),
        "next_round": len(history.rounds) + 1,
        "newest_table": max((table.pk for table in context["tables"]), default=0),
        "reports": [table.report for table in context["tables"] if hasattr(table, "report")],
        "adjourned": adjourned_tables(tournament).exclude(round=context["round"]),
    }

"""The rows that a TRF's teams need. The import holds the transaction."""

from collections.abc import Mapping, Sequence
from typing import Any

from tournaments.files.trf import Report
from tournaments.models import Board, Encounter, Entry, Round, Team, Tournament
from tournaments.standings.teams import Fixture


def team_settings(report: Report) -> dict[str, Any]:
    if (scheme := report.scheme) is None:
        return {"has_team_scores": bool(report.teams)}
    return {
        "team_boards": scheme.boards,
        "encounter_win": scheme.win,
        "encounter_draw": scheme.draw,
    }


def add_teams(tournament: Tournament, report: Report, entries: Sequence[Entry]) -> None:
    """Before the entries are saved."""
    teams = [
        Team(tournament=tournament, name=each.name, number=each.number) for each in report.teams
    ]
    Team.objects.bulk_create(teams if report.scheme else [])
    by_number = {each.number: each for each in entries}
    for team, sheet in zip(teams, report.teams, strict=True):
        for place, number in enumerate(sheet.players, start=1):
            by_number[number].team = team.name
            if report.scheme:
                by_number[number].squad, by_number[number].squad_place = team, place


def add_encounters(
    round_: Round, fixtures: Mapping[int, Fixture], entries: Mapping[int, Entry]
) -> dict[int | None, int]:
    """By their numbers. It returns the number of each player's table."""
    teams = dict(round_.tournament.teams.values_list("number", "pk"))
    encounters = Encounter.objects.bulk_create(
        Encounter(
            round=round_,
            number=number,
            first_id=teams[each.teams[0]],
            second_id=teams[each.teams[1]] if each.boards else None,
            rest="" if each.boards else each.rest,
        )
        for number, each in fixtures.items()
    )
    seats = [
        (encounter, number, players)
        for encounter in encounters
        for number, players in enumerate(fixtures[encounter.number].boards, start=1)
    ]
    Board.objects.bulk_create(
        Board(
            encounter=encounter,
            number=number,
            first=entries.get(one or 0),
            second=entries.get(other or 0),
        )
        for encounter, number, (one, other) in seats
    )
    return {
        player: encounter.table_number(number)
        for encounter, number, both in seats
        for player in both
    }

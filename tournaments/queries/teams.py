"""A team event as it stands, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from tournaments.models import Board, Encounter, Entry, Round, Table, Team, Tournament
from tournaments.pairing.line_ups import line_up
from tournaments.queries.history import History
from tournaments.standings.cards import Card, Kind, Line, against_each
from tournaments.standings.ranking import Standing
from tournaments.standings.teams import (
    BOARD_POINTS,
    Fixture,
    Scheme,
    TeamTable,
    best_on_boards,
    board_lines,
)


class TeamRow(NamedTuple):
    team: Team
    standing: Standing

    @property
    def board_points(self) -> float:
        return self.standing.tiebreaks[BOARD_POINTS].value


class BoardRow(NamedTuple):
    number: int
    # For each team.
    entries: Sequence[Entry | None]
    lines: Sequence[Line]
    table: Table | None

    @property
    def is_in_play(self) -> bool:
        return self.lines[0].kind is Kind.IN_PLAY


class EncounterRow(NamedTuple):
    encounter: Encounter
    # For each team, whose game points are its running score.
    lines: Sequence[Line]
    boards: Sequence[BoardRow]

    @property
    def is_in_play(self) -> bool:
        return self.lines[0].kind is Kind.IN_PLAY


class BestRow(NamedTuple):
    board: int
    entries: list[Entry]
    points: float
    matches: int


class Teams:
    def __init__(self, history: History) -> None:
        self.history, self.tournament = history, history.tournament

    @cached_property
    def all(self) -> list[Team]:
        return list(self.tournament.teams.all().prefetch_related("captain"))

    @cached_property
    def numbered(self) -> dict[int, Team]:
        return {each.number: each for each in self.all if each.number}

    @cached_property
    def squads(self) -> dict[int, list[Entry]]:
        """By team id."""
        return squads_of(self.tournament.entries.select_related("member"))

    @cached_property
    def encounters(self) -> list[Encounter]:
        teams = {each.pk: each for each in self.all}
        rounds = {each.pk: each for each in self.history.rounds}
        found = list(Encounter.objects.filter(round__tournament=self.tournament))
        for each in found:
            each.round, each.first = rounds[each.round_id], teams[each.first_id]
            each.second = teams.get(each.second_id or 0)
        return found

    @cached_property
    def fixtures(self) -> list[Fixture]:
        """One for each encounter."""
        rows = Board.objects.filter(encounter__round__tournament=self.tournament)
        boards = defaultdict(list)
        for pk, *players in rows.values_list("encounter", "first__number", "second__number"):
            boards[pk].append(tuple(players))
        return [
            Fixture(
                each.round.number,
                tuple(team.number or 0 for team in (each.first, each.second) if team),
                tuple(boards[each.pk]),
                Kind(each.rest or Kind.REST),
            )
            for each in self.encounters
        ]

    def table_on(self, cards: Mapping[int, Card]) -> TeamTable:
        rounds, scheme = len(self.history.rounds), scheme_of(self.tournament)
        return TeamTable(self.numbered, rounds, self.fixtures, cards, scheme)

    @cached_property
    def table(self) -> TeamTable:
        return self.table_on(self.history.cards)

    @cached_property
    def standings(self) -> list[TeamRow]:
        ranked = self.table.standings() if self.history.rounds else []
        return [TeamRow(self.numbered[each.card.number], each) for each in ranked]

    @cached_property
    def grid(self) -> dict[int, list[list[Line] | None]]:
        """For a round robin."""
        return against_each([row.standing.card for row in self.standings])

    @cached_property
    def best_on_boards(self) -> list[BestRow]:
        entries = self.history.entries
        return [
            BestRow(board, [entries[each] for each in players], points, matches)
            for board, players, points, matches in best_on_boards(self.fixtures, self.history.cards)
        ]

    def in_round(self, round_: Round, tables: Iterable[Table]) -> list[EncounterRow]:
        by_number, entries, rows = {each.number: each for each in tables}, self.history.entries, []
        for encounter, fixture in zip(self.encounters, self.fixtures, strict=True):
            if encounter.round_id != round_.pk:
                continue
            sides = board_lines(fixture, self.history.cards)
            boards = [
                BoardRow(
                    number,
                    [entries.get(each or 0) for each in players],
                    [side[number - 1] for side in sides],
                    by_number.get(encounter.table_number(number)),
                )
                for number, players in enumerate(fixture.boards, start=1)
            ]
            lines = [self.table.cards[each].lines[round_.number - 1] for each in fixture.teams]
            rows.append(EncounterRow(encounter, lines, boards))
        return rows


def scheme_of(tournament: Tournament) -> Scheme:
    points = tournament.encounter_win, tournament.encounter_draw
    return Scheme(tournament.team_boards, *points, tournament.system.cycles > 0)


def squads_of(entries: Iterable[Entry]) -> dict[int, list[Entry]]:
    """By team id: those who can play, in order."""
    squads = defaultdict(list)
    for entry in sorted(entries, key=lambda each: each.squad_place):
        if entry.squad_id and entry.is_playing:
            squads[entry.squad_id].append(entry)
    return dict(squads)


def squad_of(team: Team) -> list[Entry]:
    return squads_of(team.entries.select_related("member")).get(team.pk, [])


def line_up_of(team: Team, squad: Sequence[Entry], boards: int) -> list[Entry | None]:
    """As it would be if the round were paired now."""
    by_id = {each.pk: each for each in squad if team.is_playing}
    return [by_id.get(each or 0) for each in line_up(team.line_up, list(by_id), boards)]


def line_up_deadline(tournament: Tournament) -> datetime | None:
    """For the next round. Without a set time, line-ups are taken until it is paired."""
    time = tournament.round_times.filter(number=tournament.rounds.count() + 1).first()
    return time.starts_at - tournament.line_up_notice if time else None

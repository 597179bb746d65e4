"""Finds the encounters of a team TRF in its players' rounds."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace

from games.rules.words import gettext as _
from tournaments.files import trf_team_records as records
from tournaments.files.trf import Report
from tournaments.files.trf_headings import Headings
from tournaments.formats.catalogue import FORMATS
from tournaments.standings.cards import Card, Kind, Line
from tournaments.standings.teams import Fixture, Scheme, TeamTable

Boards = list[tuple[int | None, ...]]
ABSENT, UNOPPOSED = Line(Kind.ABSENT), Line(Kind.FORFEIT_WIN, 1, share=1)


class NoTeamEvent(Exception):
    pass


def with_teams(report: Report, headings: Headings, stand_ins: Set[int] = frozenset()) -> Report:
    """One whose players do not meet team by team stays an individual event, with a remark."""
    found = records.team_lines(headings, {each.card.number for each in report.players} | stand_ins)
    if not found:
        return report
    sheets = (
        replace(each.sheet, players=tuple(n for n in each.sheet.players if n not in stand_ins))
        for each in found
    )
    report = replace(report, teams=tuple(sheets))
    try:
        event = _Reading(report, headings).event()
    except NoTeamEvent as cause:
        text = _("It is kept as an individual event with team scores, since {0}")
        return replace(report, remarks=(*report.remarks, text.format(cause)))
    return replace(event, remarks=(*event.remarks, *_differences(event, found)))


def table_of(report: Report) -> TeamTable:
    assert report.scheme
    cards = {each.card.number: each.card for each in report.players}
    numbers = (each.number for each in report.teams)
    return TeamTable(numbers, report.rounds, report.fixtures, cards, report.scheme)


def _differences(event: Report, found: Sequence[records.TeamLine]) -> Iterator[str]:
    cards = table_of(event).cards
    for line, sheet, given in found:
        own = (
            cards[sheet.number].points,
            sum(each.game_points for each in cards[sheet.number].lines),
        )
        if any(given) and given != own:
            text = _(
                "Line {0}: the file gives {1} {2:g} points and {3:g} board points, "
                "but its results give {4:g} and {5:g}."
            )
            yield text.format(line, sheet.name, *given, *own)


class _Reading:
    def __init__(self, report: Report, headings: Headings) -> None:
        self.report, self.headings = report, headings
        self.squads = {each.number: each.players for each in report.teams}
        self.team_of = {player: team for team, squad in self.squads.items() for player in squad}
        self.forfeits = list(records.forfeits(headings, self.squads))
        self.orders, self.byes = records.orders(headings), records.byes(headings)
        self.rounds = max([report.rounds, *(each.round for each in self.forfeits)])
        self.is_round_robin = FORMATS[report.system].cycles > 0
        self.lines = {
            each.card.number: [*each.card.lines, *[ABSENT] * (self.rounds - report.rounds)]
            for each in report.players
        }

    def event(self) -> Report:
        report = self.report
        if not FORMATS[report.system].takes_teams or report.win != 1:
            raise NoTeamEvent(_("teams play only a Swiss or a round robin, with 1 for a board."))
        if len(self.squads) < 2 or len(self.team_of) < len(self.lines):
            raise NoTeamEvent(_("not every player is in one of two or more teams."))
        found = [each for number in range(1, self.rounds + 1) for each in self._round(number)]
        usual = max((len(each.boards) for each in found), default=0) or min(
            map(len, self.squads.values())
        )
        boards = max(
            records.boards(self.headings) or usual, *(len(each.boards) for each in found), 1
        )
        if boards > records.MOST_BOARDS:
            raise NoTeamEvent(_("an encounter has over {0} boards.").format(records.MOST_BOARDS))
        fixtures = tuple(self._filled(each, boards) for each in found)
        seated = {
            (each.round, player) for each in fixtures for board in each.boards for player in board
        }
        players = tuple(
            replace(each, card=self._card(each.card.number, seated)) for each in report.players
        )
        scheme = Scheme(boards, *records.match_points(self.headings), self.is_round_robin)
        left = [_("Byes that are asked for ahead are left out: a team has its line-up instead.")]
        remarks = (*report.remarks, *left * bool(report.requests))
        report = replace(report, requests={}, bye_share=1, remarks=remarks)
        ahead = {
            n: self._teams_at(n, pairs) for n, pairs in report.ahead.items() if n > self.rounds
        }
        return replace(report, players=players, scheme=scheme, fixtures=fixtures, ahead=ahead)

    def _teams_at(
        self, number: int, pairs: Sequence[tuple[int, ...]]
    ) -> tuple[tuple[int, ...], ...]:
        """Of a round to come. Each encounter is seated as its top board is."""
        met: dict[frozenset[int], tuple[int, ...]] = {}
        for pair in sorted(pairs, key=lambda e: self.squads[self.team_of[e[0]]].index(e[0])):
            teams = tuple(self.team_of[each] for each in pair)
            met.setdefault(frozenset(teams), teams)
        if len({team for each in met for team in each}) < 2 * len(met):
            raise NoTeamEvent(
                _("in round {0} the players do not meet team by team.").format(number)
            )
        return tuple(met.values())

    def _card(self, player: int, seated: set[tuple[int, int | None]]) -> Card:
        """A team's bye gives its players nothing, and an empty board gives one a win."""
        lines = (
            line if line.opponents else UNOPPOSED if (number, player) in seated else ABSENT
            for number, line in enumerate(self.lines[player], start=1)
        )
        return Card(player, tuple(lines))

    def _round(self, number: int) -> Iterator[Fixture]:
        lines = {player: own[number - 1] for player, own in self.lines.items()}
        forfeits = [each.teams for each in self.forfeits if each.round == number]
        met = [(self.team_of[p], self.team_of[o]) for p, e in lines.items() for o in e.opponents]
        rivals: dict[int, int] = {}
        for one, other in (*forfeits, *met):
            if (
                one == other
                or rivals.setdefault(one, other) != other
                or rivals.setdefault(other, one) != one
            ):
                raise NoTeamEvent(
                    _("in round {0} the players do not meet team by team.").format(number)
                )
        for one, other in rivals.items():
            if one < other:
                boards = self._boards(number, (one, other), lines)
                firsts = (
                    lines[p].seat == 2 - at % 2
                    for at, (p, o) in enumerate(boards, 1)
                    if p and o and lines[p].seat
                )
                if next(firsts, (other, one) not in forfeits):
                    yield Fixture(number, (one, other), tuple(boards))
                else:
                    yield Fixture(number, (other, one), tuple(each[::-1] for each in boards))
        for team, squad in self.squads.items():
            has_bye = (number, team) in self.byes or any(
                lines[each].kind is Kind.BYE for each in squad
            )
            if team not in rivals and (has_bye or self.is_round_robin):
                yield Fixture(number, (team,), rest=Kind.REST if self.is_round_robin else Kind.BYE)

    def _boards(self, number: int, teams: tuple[int, int], lines: Mapping[int, Line]) -> Boards:
        """In the order of record 300, or else of the squad that has more players there."""
        sides = [self._side(number, team, lines) for team in teams]
        lead = max((0, 1), key=lambda at: ((number, teams[at]) in self.orders, len(sides[at])))
        boards: Boards = [
            (each, next(iter(lines[each].opponents), None) if each else None)
            for each in sides[lead]
        ]
        for at, player in enumerate(sides[1 - lead]):
            if player and not lines[player].opponents:
                if at < len(boards) and boards[at] == (None, None):
                    boards[at] = (None, player)
                else:
                    boards.append((None, player))
        return [each[::-1] for each in boards] if lead else boards

    def _side(self, number: int, team: int, lines: Mapping[int, Line]) -> list[int | None]:
        there = [
            each for each in self.squads[team] if lines[each].opponents or lines[each].share == 1
        ]
        given = [each if each in there else None for each in self.orders.get((number, team), [])]
        return given if sorted(filter(None, given)) == sorted(there) else [*there]

    def _filled(self, fixture: Fixture, count: int) -> Fixture:
        if len(fixture.teams) == 1:
            return fixture
        boards = [*fixture.boards, *[(None, None)] * count][:count]
        for each in self.forfeits:
            # Some programs name no players for an encounter that is forfeited whole.
            if (each.round, each.teams) == (fixture.round, fixture.teams) and not any(
                map(any, boards)
            ):
                sides = (
                    [*self.squads[team] * came, *[None] * count][:count]
                    for team, came in zip(each.teams, each.came, strict=True)
                )
                boards = list(zip(*sides, strict=True))
        return fixture._replace(boards=tuple(boards))

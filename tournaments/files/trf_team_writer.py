"""The records of a team event, in FIDE's older form and in that of 2025."""

from collections.abc import Iterator

from tournaments.files.trf import Report
from tournaments.files.trf_team_records import NAME_WIDTH
from tournaments.files.trf_teams import table_of
from tournaments.pairing.line_ups import is_in_order
from tournaments.standings.cards import Kind
from tournaments.standings.teams import BOARD_POINTS


def team_records(report: Report) -> Iterator[str]:
    scheme = report.scheme
    assert scheme
    standings = {each.card.number: each for each in table_of(report).standings()}
    yield f"082 {len(report.teams)}"
    yield "352 " + ("WB" * scheme.boards)[: scheme.boards]
    yield f"362 TW{scheme.win:>4.1f}   TD{scheme.draw:>4.1f}   TL 0.0"
    names = _short_names(report)
    for team in report.teams:
        yield f"013 {names[team.number]}{_numbers(team.players)}"
    for team in report.teams:
        own = standings[team.number]
        figures = f"{own.points:>6.1f} {own.tiebreaks[BOARD_POINTS].value:>6.1f} {own.rank:>3}"
        yield f"310 {team.number:>3} {names[team.number]}{'':14}{figures}  {_numbers(team.players)}"
    if byes := {
        e.round: e.teams[0] for e in report.fixtures if not e.boards and e.rest is Kind.BYE
    }:
        teams = " ".join(f"{byes.get(number, 0):03}" for number in range(1, max(byes) + 1))
        yield f"320 {scheme.draw:>4.1f} {scheme.boards / 2:>4.1f} {teams}"
    yield from _irregular(report)


def _short_names(report: Report) -> dict[int, str]:
    """Two that are alike once cut are told apart by number."""
    cut = {team.number: team.name[:NAME_WIDTH].strip() for team in report.teams}
    folded = [each.casefold() for each in cut.values()]
    return {
        number: (
            f"{name[: NAME_WIDTH - 4].strip()} {number}"
            if folded.count(name.casefold()) > 1
            else name
        ).ljust(NAME_WIDTH)
        for number, name in cut.items()
    }


def _irregular(report: Report) -> Iterator[str]:
    """What the players' own rounds cannot show: the order of the boards, and who met nobody."""
    squads = {each.number: each.players for each in report.teams}
    for fixture in (each for each in report.fixtures if each.boards):
        sides, (first, second) = list(zip(*fixture.boards, strict=True)), fixture.teams
        if not any(map(all, fixture.boards)):
            came = "".join(
                "+" if any(side) and not any(other) else "-" for side, other in (sides, sides[::-1])
            )
            yield f"330 {came} {fixture.round:>3} {first:>3} {second:>3}"
        for (team, rival), side in zip((fixture.teams, fixture.teams[::-1]), sides, strict=True):
            if not all(map(all, sides)) or not is_in_order(side, squads[team]):
                yield f"300 {fixture.round:>3} {team:>3} {rival:>3} {_numbers(side)}"


def _numbers(players: tuple[int | None, ...]) -> str:
    return " ".join(f"{each:>4}" if each else "0000" for each in players)

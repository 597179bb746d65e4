"""Team TRFs, and the teams' table against gacrux."""

from dataclasses import replace
from datetime import date
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.errors import Refused
from tests.support.club import NOW
from tests.support.commands import as_json, run
from tests.support.events import TeamHall
from tests.tournaments.random_events import random_result
from tests.tournaments.test_files import row
from tests.tournaments.test_properties import gacrux
from tournaments.actions.deleting import delete_imported
from tournaments.files.trf import Player, Report, TeamSheet
from tournaments.files.trf_reader import read_trf
from tournaments.files.trf_teams import ABSENT, UNOPPOSED, table_of
from tournaments.files.trf_writer import write_trf
from tournaments.models import Team, Tournament
from tournaments.pairing.line_ups import in_seat_order
from tournaments.pairing.planner import plan_round
from tournaments.pairing.round_robin import rounds_in_cycle
from tournaments.pairing.situation import Situation, System
from tournaments.standings.cards import Card
from tournaments.standings.teams import Fixture, Scheme

EVENTS = {
    "teams": st.integers(3, 9),
    "boards": st.integers(2, 4),
    "seed": st.integers(0, 10**6),
    "system": st.sampled_from([System.SWISS, System.ROUND_ROBIN]),
}


def random_team_event(teams, boards, seed, system):
    """With reserves, forfeits, empty boards and line-ups that are out of order."""
    chance, numbers, size = Random(seed), tuple(range(1, teams + 1)), boards + 1
    sheets = tuple(
        TeamSheet(n, f"Team {n}", tuple(range(size * (n - 1) + 1, size * n + 1))) for n in numbers
    )
    rounds = rounds_in_cycle(teams) if system is System.ROUND_ROBIN else (teams + 1) // 2
    players = tuple(Player(f"Player {n}", 2000, Card(n)) for n in range(1, size * teams + 1))
    scheme = Scheme(boards, 2, 1, system is System.ROUND_ROBIN)
    report = Report(
        "Random", system, players, rounds, 1, date(2026, 6, 1), teams=sheets, scheme=scheme
    )

    def line_up(team):
        chosen = chance.sample(sheets[team - 1].players, boards)
        chosen = sorted(chosen) if chance.random() < 0.8 else chosen
        return chosen if chance.random() < 0.9 else [*chosen[:-1], None]

    for number in range(1, rounds + 1):
        cards = table_of(report).cards
        plan = plan_round(Situation(system, cards, numbers, number, rounds - number, draw=numbers))
        fixtures, lines = [Fixture(number, (e.player,), rest=e.kind) for e in plan.rests], {}
        for table in plan.tables:
            seated = tuple(zip(*map(line_up, table.players), strict=True))
            fixtures.append(Fixture(number, table.players, seated))
            for board, both in enumerate(seated, start=1):
                unopposed = dict.fromkeys(filter(None, both), UNOPPOSED)
                lines |= (
                    random_result(in_seat_order(board, *both), chance) if all(both) else unopposed
                )
        players = tuple(
            replace(e, card=Card(e.card.number, (*e.card.lines, lines.get(e.card.number, ABSENT))))
            for e in report.players
        )
        report = replace(report, players=players, fixtures=(*report.fixtures, *fixtures))
    return report


def written(report):
    return write_trf(report, {each.card.number: 1 for each in report.players})


@given(**EVENTS)
def test_points_tiebreaks_and_ranks_agree_with_gacrux(tmp_path_factory, **event):
    report, file = random_team_event(**event), tmp_path_factory.getbasetemp() / "teams.trf"
    file.write_text(written(report))
    ours = {
        each.card.number: [each.rank, each.points, *(f.value for f in each.tiebreaks.values())]
        for each in table_of(report).standings()
    }
    assert ours == gacrux(file, report.system, ("MPTS", "GPTS", "DE", "BC"))


@given(**EVENTS)
def test_a_file_reads_back_as_the_same_encounters(**event):
    report = random_team_event(**event)
    again = read_trf(written(report).encode())
    assert (again.teams, again.scheme, again.remarks) == (report.teams, report.scheme, ())
    assert sorted(again.fixtures) == sorted(report.fixtures)
    assert table_of(again).standings() == table_of(report).standings()


def test_an_event_goes_out_and_comes_back_with_its_table_and_can_be_played_on(organiser, tmp_path):
    event = TeamHall(organiser, "ABCDE", rounds_planned=3, encounter_win=3)
    event.line_up("A", "A3", "A1")
    event.line_up("B", "B1", None)
    for _round in range(2):
        event.start()
        for table in event.tables():
            event.score(table, ("2-0", "1-1", "+-")[table.number % 3])
    (file := tmp_path / "out.trf").write_text(exported := run("export_trf", "cup"))
    [warning] = as_json("import_trf", file, "--slug", "back")["warnings"]
    assert "may be here already" in warning
    assert as_json("standings", "back", "--teams") == as_json("standings", "cup", "--teams")
    assert run("export_trf", "back") == exported
    assert as_json("pair_round", "back")["tables"] == as_json("pair_round", "cup")["tables"]
    delete_imported(Tournament.objects.get(slug="back").pk, organiser, NOW)
    assert Team.objects.count() == 5


def old_style(*teams, rounds=("3 w 1", "4 b 1", "1 b 0", "2 w 0")):
    players = [row(n, f"P{n}", "", each) for n, each in enumerate(rounds, start=1)]
    return "\n".join([*(f"013 {name:<32}{squad}" for name, squad in teams), *players]).encode()


def test_a_file_with_only_the_older_record_is_a_team_event(db, tmp_path):
    (file := tmp_path / "in.trf").write_bytes(
        old_style(("Rams 2", "   1    2"), ("Ewes", "   3    4"))
    )
    run("import_trf", file, "--slug", "old")
    table = [tuple(each.values()) for each in as_json("standings", "old", "--teams")]
    assert table == [("Rams 2", 1, 2, 2), ("Ewes", 2, 0, 0)]


def test_players_who_do_not_meet_team_by_team_make_an_event_with_team_scores(db, tmp_path):
    (file := tmp_path / "in.trf").write_bytes(
        old_style(("Rams", "   1    3"), ("Ewes", "   2    4"))
    )
    assert "do not meet team by team" in run("import_trf", file, "--slug", "old")
    assert [each["points"] for each in as_json("standings", "old", "--teams")] == [1, 1]


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (("Ewes", "   2    3"), "number 2 is also in the team on line 1"),
        (("Ewes", "   3    9"), "9 is in the team, but is no player's number"),
        (("rams", "   3    4"), "line 1 has a team of the same name"),
        (("Ewes", "   3    x"), "stands where a number must"),
    ],
)
def test_a_broken_team_is_refused_with_its_line(second, cause):
    with pytest.raises(Refused, match=f"Line 2: .*{cause}"):
        read_trf(old_style(("Rams", "   1    2"), second))

"""The reference files in the shapes that clubs and other programs write."""

from collections import Counter

import pytest
from django.core.management import CommandError

from games.players.models import Member
from games.ratings.models import Result
from tests.support.club import GAME
from tests.support.commands import as_json, run
from tests.support.paths import reference
from tests.tournaments.test_trf_for_gacrux import read_by_gacrux
from tests.tournaments.test_trf_from_elsewhere import play_round
from tournaments.models import Table, Tournament

pytestmark = pytest.mark.django_db


def sample(name):
    return reference(f"real-world/{name}")


def trf(name):
    return as_json("import_trf", sample(f"trf-{name}.trf"), "--slug", "cup")


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("winner-ignored", (), [[0, 1]]),
        ("bye-as-member", (), [[2, 0]]),
        ("no-game", ("--game", GAME), [[2, 0], [1, 1]]),
        ("winner-loser", (), [[2, 0], [2, 0]]),
        ("one-score-cell", (), [[2, 0], [1, 1]]),
        ("single-game", (), [[2, 0]]),
        ("other-games", ("--skip-other-games",), [[1, 0]]),
        ("long-note", (), [[1, 0]]),
    ],
)
@pytest.mark.slow
def test_results(name, options, expected):
    file = sample(f"results-{name}.csv")
    if options:
        with pytest.raises(CommandError, match=options[0]):
            run("import_results", file)
    run("import_results", file, *options)
    stored = Result.objects.order_by("pk")
    assert [[line.game_points for line in each.lines.all()] for each in stored] == expected
    assert not Member.objects.filter(name="BYE").exists()


def test_members():
    said = as_json("import_members", sample("members-rating-dropped.csv"))
    assert [each["rating"] for each in said["members"]] == [1710, 1390]
    said = as_json("import_members", sample("members-central-european.csv"), "--encoding=cp1250")
    assert said["members"][0]["name"] == "Paweł Zieliński"


def test_surnames_first():
    run("import_members", sample("trf-surname-first.members.csv"))
    assert (trf("surname-first")["new_members"], Member.objects.count()) == ([], 4)


def test_a_bye_record():
    trf("bye-record")
    assert 3 not in [each for table in as_json("pair_round", "cup")["tables"] for each in table]
    assert {each["number"]: each["points"] for each in as_json("standings", "cup")}[3] == 1.5


def test_a_pair_kept_apart(organiser):
    trf("kept-apart")
    assert [1, 2] not in map(sorted, play_round(organiser)["tables"])


def test_a_date():
    trf("date")
    assert str(Tournament.objects.get().ended_at.date()) == "2021-03-19"


def test_an_export_with_a_bye_to_come(tmp_path):
    trf("export-bye")
    assert len(read_by_gacrux(run("export_trf", "cup"), tmp_path)) == 5


def test_fixtures_ahead(organiser):
    assert trf("fixtures-ahead")["rounds"] == 1
    assert [play_round(organiser)["tables"] for _ in range(2)] == [
        [[1, 2], [4, 3]],
        [[3, 1], [2, 4]],
    ]


def test_a_game_in_play():
    trf("in-play-z")
    assert str(Table.objects.get(match__status="playing").match) == "Tom Reed – Ida Marsh"


@pytest.mark.parametrize(("name", "matches"), [("free-point", 10), ("stuck", 15)])
def test_a_round_robin_is_played_to_its_end(organiser, name, matches):
    trf(f"round-robin-{name}")
    while not Tournament.objects.get().is_over:
        play_round(organiser)
    met = Counter(frozenset(str(each.match).split(" – ")) for each in Table.objects.all())
    assert (len(met), met.total(), Tournament.objects.get().rounds.count()) == (matches, matches, 5)
    assert sum(each["points"] for each in as_json("standings", "cup")) == matches


def test_a_team_event():
    trf("team-event")
    first = as_json("standings", "cup", "--teams")[0]
    assert (first["name"], first["points"], first["board_points"]) == ("Uplanders", 2, 2)

"""TRFs as other programs write them."""

from datetime import date

import pytest
from django.core.management import CommandError

from games.players.models import Member
from games.rules.verdicts import read_verdict
from games.sheets.choices import Choices
from games.sheets.problems import Question
from tests.support.club import NOW, new_member
from tests.support.commands import as_json, run
from tests.tournaments.test_files import row
from tournaments.actions import results
from tournaments.actions.progress import settle
from tournaments.files.trf_reader import read_trf
from tournaments.models import Round, Table, Tournament

ROUND_ONE = ["   3 w 1", "   4 b 1", "   1 b 0", "   2 w 0"]


def trf(rounds=ROUND_ONE, *records, names=("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")):
    players = [row(n, names[n - 1], "", each) for n, each in enumerate(rounds, start=1)]
    return "\n".join(["012 Cup", *players, *records])


@pytest.fixture
def load(db, tmp_path):
    def load(text, *options, slug="cup"):
        (file := tmp_path / "a.trf").write_text(text, "utf-8")
        return as_json("import_trf", file, "--slug", slug, *options)

    return load


def points():
    return {each["number"]: each["points"] for each in as_json("standings", "cup")}


def score(table, text, by):
    results.set_result(table.pk, read_verdict(text, 2, 2), table.stamp, by, NOW)


def play_round(organiser):
    paired = as_json("pair_round", "cup")
    for table in Table.objects.filter(round=Round.objects.last()):
        score(table, "1-1", organiser)
    return paired


def test_a_dry_run_lists_new_members_and_unused_records_and_knows_the_event(load):
    new_member("Ann")
    text = trf(ROUND_ONE, "042 2026/02/07", "022 Leeds", "102", "XXA 1 1.0", "062 5")
    said = load(text, "--dry-run")
    assert (said["new_members"], said["unread"]) == (["Bob", "Cat", "Dan"], ["022", "XXA"])
    assert "has 5 players, but it has 4" in said["warnings"][0]
    assert (Member.objects.count(), Tournament.objects.count()) == (1, 0)
    load(text)
    assert "may be here already" in load(text.replace("Cup", "Open"), slug="b")["warnings"][0]
    assert "already" not in str(load(text.replace("02/07", "02/14"), slug="c")["warnings"])


def test_names_in_a_lists_forms_are_the_members(load):
    long = "Maximiliana Wolfeschlegelsteinhausen"
    for name in ("Ida Marsh", "Zoë van Reed", long, "Una Frost"):
        new_member(name)
    names = ("Marsh,Ida", "van Reed Zoe", "Wolfeschlegelsteinhausen, Maximil", "Frost, Uma")
    said = load(trf(names=names))
    assert said["new_members"] == ["Frost, Uma"]
    assert said["likely_members"][-1] == {
        "name": "Frost, Uma",
        "member": "Una Frost",
        "is_taken": False,
    }
    assert load(trf(names=(long[:33], "a", "b", "c")), "--dry-run", slug="b")["new_members"] == [
        *"abc"
    ]


def test_two_names_are_never_one_member(load):
    new_member("Ida Marsh")
    assert len(load(trf(names=("Marsh, Ida", "Marsh Ida", "a", "b")))["new_members"]) == 4


@pytest.mark.parametrize(
    "records",
    [
        *([f"042 {each}"] for each in ("Mar 19, 2021", "19.03.2021", "3/19/2021", "2021. 03. 19")),
        *([f"042 {each}"] for each in ("19 mars 2021", "2021-03-19 19:30", "19-21 March 2021")),
        ["042 19.-21.03.2021"],
        ["042 19/03/21", "052 20/03/21", "132 21/03/19"],
        ["042 soon", "132          21/03/19  21/03/20"],
    ],
    ids=str,
)
def test_a_date_as_other_programs_write_it(records):
    assert read_trf(trf(ROUND_ONE, *records).encode(), None, Choices()).started == date(2021, 3, 19)


def test_only_an_ambiguous_date_is_asked_about(load):
    text = trf(ROUND_ONE, "042 03/04/2021")
    with pytest.raises(CommandError, match=r"Line 6: .*2021-03-04 or 2021-04-03.*--date"):
        load(text)
    assert load(text, "--dry-run", "--date-order", "mdy")["date"] == "2021-03-04"
    assert load(text, "--dry-run", "--date", "2021-04-03")["date"] == "2021-04-03"
    assert load(text + "\n052 14/04/2021")["date"] == "2021-04-03"
    assert read_trf(text.encode()).started is None
    with pytest.raises(Question):
        read_trf(text.encode(), None, Choices())


def test_requested_byes_are_honoured(load, organiser):
    load(trf([*ROUND_ONE, ""], "142 3", "240 H 001 0005", "240 F   2    1", "240     2    2    3"))
    assert play_round(organiser)["tables"] in ([[4, 5]], [[5, 4]])
    assert points() == {1: 2, 2: 1, 3: 0, 4: 0.5, 5: 1}


@pytest.mark.parametrize(
    ("record", "meet"),
    [
        ("", True),
        ("XXP 2 1", False),
        ("260 001 004 0001 0002", False),
        ("260   2        1    2", False),
        ("260            1    2", False),
        ("260   3   4    1    2", True),
    ],
)
def test_forbidden_pairs_are_honoured_in_their_rounds_and_exported(load, record, meet):
    load(trf(ROUND_ONE, "142 4", record))
    load(run("export_trf", "cup"), slug="copy")
    for slug in ("cup", "copy"):
        assert ([1, 2] in map(sorted, as_json("pair_round", slug)["tables"])) == meet


@pytest.mark.parametrize("kind", ["092 Round robin", ""])
def test_fixtures_to_come_are_played_as_the_file_has_them(load, organiser, client, kind):
    ahead = ["     4 b       2 w", "     3 b       1 b", "     2 w       4 b", "     1 w       3 w"]
    assert load(trf([a + b for a, b in zip(ROUND_ONE, ahead, strict=True)], kind))["rounds"] == 1
    assert client.get("/tournaments/cup/fixtures/").status_code == 200
    assert [play_round(organiser)["tables"] for _ in range(2)] == [
        [[4, 1], [3, 2]],
        [[1, 2], [4, 3]],
    ]
    assert Tournament.objects.get().status == "finished"


def test_a_schedule_with_no_results_starts_as_it_is_written(load, organiser):
    load(
        trf(
            ["   2 b       3 w", "   1 w    0000 - Z     3 b", "0000 - Z     1 b       2 w"],
            "092 Round robin",
        )
    )
    assert [play_round(organiser)["tables"] for _ in range(3)] == [[[2, 1]], [[1, 3]], [[3, 2]]]
    assert points() == {1: 1, 2: 1, 3: 1}


def test_a_team_leagues_fixtures_are_between_teams(load):
    rounds = [
        "   2 w 1     3 b       4 w",
        "   1 b 0     4 w       3 b",
        "   4 w 1     1 w       2 w",
        "   3 b 0     2 b       1 b",
    ]
    teams = [f"013 {name:<32}{n:>4}" for n, name in enumerate("WXYZ", start=1)]
    load(trf(rounds, "092 Team round robin", *teams))
    assert as_json("pair_round", "cup")["tables"] == [[3, 1], [2, 4]]


@pytest.mark.parametrize(("planned", "mark"), [(2, " "), (3, "*"), (3, "Z")])
def test_a_postponed_game_is_adjourned(load, organiser, planned, mark):
    rounds = [
        f"   3 w {mark}     2 b 1",
        "   4 b 1     1 w 0",
        f"   1 b {mark}     4 w 1",
        "   2 w 0     3 b 0",
    ]
    assert "adjourned" in load(trf(rounds, f"142 {planned}"))["warnings"][0]
    ended = [bool(each.ended_at) for each in Round.objects.all()]
    settle(Tournament.objects.get().pk, NOW)
    assert [bool(each.ended_at) for each in Round.objects.all()] == ended == [planned == 3, True]
    if planned == 3:
        play_round(organiser)
    assert Tournament.objects.get().status == "running"
    table = Table.objects.get(match__status="playing")
    score(table, "2-0", organiser)
    assert (Tournament.objects.get().status, points()[1]) == ("finished", 2 + 0.5 * (planned - 2))


def test_an_arbiters_results_score_as_given_and_go_out_again(load):
    load(trf(["   3 w 0", "   4 b =", "   1 b 0", "   2 w 0"]))
    assert points() == {1: 0, 2: 0.5, 3: 0, 4: 0}
    cards = [each.card for each in read_trf(run("export_trf", "cup").encode()).players]
    assert [(each.points, len(each.met)) for each in cards] == [(0, 1), (0.5, 1), (0, 1), (0, 1)]


def test_a_player_called_bye_is_no_member(load):
    said = load(trf(names=("Ann", "Bob", "Cat", "spielfrei")))
    assert (said["new_members"], points()) == (["Ann", "Bob", "Cat"], {1: 1, 2: 1, 3: 0})


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ("240 Q 2 1", "a bye has F, H or Z"),
        ("240 H 2 9", "'9' is to sit out"),
        ("XXP 1 x", "'x' is to be kept apart"),
        ("260   4   2    1    2", "a first round"),
    ],
)
def test_a_request_that_cannot_be_read_is_refused(load, record, cause):
    with pytest.raises(CommandError, match=f"Line 6: .*{cause}"):
        load(trf(ROUND_ONE, record))


def test_a_pairing_with_a_bye_in_the_round_in_play_is_a_bye(load):
    load(trf(["   3 w", "   4 b", "   1 b", "   2 w"], names=("Ann", "Bob", "Cat", "BYE")))
    assert points() == {1: 0, 2: 1, 3: 0}

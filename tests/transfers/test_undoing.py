"""Correcting an import, and taking one back."""

from datetime import UTC, datetime
from random import Random

import pytest
from django.core.management import CommandError

from games.players.models import Category, CategoryMember, Member
from games.ratings.models import Rating, Result, ResultLine
from games.rules.errors import Refused
from games.transfers.actions import checking, jobs
from games.transfers.models import ImportedRow, MemberChange
from sheepclub.membership.merging import merge
from sheepclub.membership.standing import anonymise
from tests.support.club import GAME, NOW, new_member, rate
from tests.support.commands import as_json, run

HEAD = "Date,Game,Player 1,Score 1,Player 2,Score 2\n"
FIRST = "2026-03-14,Shepherds and Wolf,Ann,2,Bob,0\n"
SECOND = "2026-03-14,Shepherds and Wolf,Bob,2,Cat,0\n"
CORRECTED = FIRST.replace("2,Bob,0", "1,Bob,1")


def state():
    lines = ResultLine.objects.order_by("result", "member")
    return [
        list(Member.objects.order_by("pk").values()),
        list(
            Rating.objects.order_by("ladder", "member").values_list(
                "ladder", "member", "start", "value", "results", "last_played"
            )
        ),
        list(Result.objects.order_by("pk").values()),
        list(lines.values_list("result", "member", "game_points", "before", "after")),
        list(ImportedRow.objects.order_by("pk").values()),
        list(Category.objects.values()),
        list(CategoryMember.objects.values()),
    ]


def undo_latest():
    return as_json("undo_import", as_json("undo_import")[0]["number"])["members_kept"]


def legs():
    return list(ResultLine.objects.order_by("result", "pk").values_list("game_points", flat=True))


def test_a_corrected_file_is_asked_about_and_replaces_or_adds(load):
    load("results", HEAD + FIRST + SECOND)
    before, file = state(), HEAD + CORRECTED + SECOND
    [clash] = load("results", file, "--dry-run")["clashes"]
    assert (clash["row"], clash["was"]["players"]) == (2, [["Ann", 2], ["Bob", 0]])
    with pytest.raises(CommandError, match=r"Row 2: Ann 1, Bob 1.*Ann 2, Bob 0.\n.*--replace"):
        load("results", file)
    assert state() == before
    assert (load("results", file, "--replace")["replaced"], legs()) == (1, [1, 1, 2, 0])
    assert load("results", file)["new"] == 0
    load("results", HEAD + FIRST + SECOND, "--replace")
    assert state() == before
    load("results", file, "--keep-both")
    assert legs() == [2, 0, 2, 0, 1, 1]


def test_a_second_match_of_the_day_is_no_correction(load):
    load("results", HEAD + FIRST)
    assert load("results", HEAD + FIRST + CORRECTED, "--replace")["clashes"] == []
    said = load("results", HEAD + FIRST.replace("2,Bob,0", "0,Bob,2"))
    assert (len(said["clashes"]), said["replaced"], Result.objects.count()) == (1, 0, 3)


@pytest.mark.both_databases
@pytest.mark.slow
def test_imports_undone_in_turn_leave_everything_as_it_was(load, ann, bob, monkeypatch):
    monkeypatch.setattr(checking, "ROWS_AT_ONCE", 3)
    rate({ann.pk: 2, bob.pk: 0}, datetime(2026, 3, 5, tzinfo=UTC))
    chance, people = Random(1), ["Ann", "Bob", "Cat", "Dan", "Eve"]
    rows = [
        "2026-03-{:02},Wooly Bully,{},9,{},{}\n".format(day, *chance.sample(people, 2), day)
        for day in range(1, 13)
    ]
    files = [
        ("members", "Name,Rating,Team,Category\nAnn,1700,Hill,Girls\nCat,1300,,Girls\n"),
        ("members", "Name,Rating,Email\nCat,1350,cat@example.org\nDan,1600,\n"),
        ("members", "Name,Email\nCatherine,cat@example.org\n"),
        ("results", HEAD + "".join(rows) + FIRST.replace("-14", "-02")),
        ("results", HEAD + "".join(rows).replace(",9,", ",8,"), "--replace"),
    ]
    states = []
    for file in files:
        states.append(state())
        load(*file)
    assert Result.objects.count() == 14
    while states:
        assert state() != states[-1]
        assert (undo_latest(), state()) == (0, states.pop())
    assert as_json("undo_import") == []
    assert load(*files[3])["new"] == 13


def test_what_was_done_since_is_kept(load, organiser, ann):
    load("members", "Name,Rating,Team\nAnn,1700,Hill\nCat,1300,\nDan,,\nEve,,\n")
    cat = Member.objects.get(name="Cat")
    rate({ann.pk: 2, cat.pk: 0})
    Member.objects.filter(name="Ann").update(team="Vale")
    Member.objects.filter(name="Dan").update(note="Paid")
    assert undo_latest() == 2
    assert dict(Member.objects.values_list("name", "team")) == {
        "Ann": "Vale",
        "Cat": "",
        "Dan": "",
        "Olive": "",
    }
    assert [each["rating"] for each in as_json("ladder", GAME)] == [1540, 1460]


def test_it_outlasts_a_merge_and_keeps_nothing_of_someone_who_left(load, organiser):
    load("results", HEAD + FIRST + SECOND)
    load("results", HEAD + CORRECTED + SECOND, "--replace")
    merge(new_member("Anne"), Member.objects.get(name="Ann"), organiser)
    anonymise(Member.objects.get(name="Cat"), organiser, NOW)
    assert "Cat" not in str(list(MemberChange.objects.values()))
    undo_latest()
    assert legs() == [2, 0, 2, 0]
    undo_latest()
    assert (legs(), Member.objects.filter(name="Bob").count()) == ([], 0)


def test_it_is_undone_once_and_by_an_organiser(load, ann):
    load("results", HEAD + FIRST)
    number = as_json("undo_import")[0]["number"]
    with pytest.raises(Refused):
        jobs.undo(number, ann)
    run("undo_import", number)
    load("results", HEAD + FIRST)
    jobs.undo(number, None)
    assert (jobs.apply_next(NOW), Result.objects.count()) == (False, 1)
    with pytest.raises(CommandError, match="no import"):
        run("undo_import", number)


def test_an_import_waits_for_one_that_replaced_its_results(load):
    load("results", HEAD + FIRST + SECOND)
    load("results", HEAD + CORRECTED + SECOND, "--replace")
    with pytest.raises(CommandError, match="Undo that import first"):
        run("undo_import", as_json("undo_import")[1]["number"])
    assert legs() == [1, 1, 2, 0]

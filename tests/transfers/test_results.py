import json
from datetime import UTC, date, datetime, time, timedelta
from random import Random

import pytest
from django.core.management import CommandError
from django.utils import timezone

from games.players.models import Club, Member
from games.ratings.actions.results import record_result
from games.ratings.models import Rating, Result
from games.ratings.outcomes import Part
from games.sheets.results import read_results
from games.transfers.actions import checking, jobs
from games.transfers.models import Import, ImportedRow
from tests.support.club import GAME, rate
from tests.support.commands import as_json, run
from tests.support.paths import reference
from tests.support.sheets import workbook
from tests.support.tables import WOOLY_BULLY

HEAD = "Date,Game,Player 1,Score 1,Player 2,Score 2\n"
WIN = "2026-03-14,Shepherds and Wolf,Ann,2,Bob,0\n"


def ladders():
    return {
        game: {row["name"]: row["rating"] for row in as_json("ladder", game)}
        for game in (GAME, WOOLY_BULLY)
    }


def read(content):
    return read_results(
        content if isinstance(content, bytes) else content.encode(), UTC, timezone.now()
    )


def test_the_reference_results_and_the_same_file_again(load):
    expected = json.loads(reference("results/expected.json").read_text("utf-8"))
    content = reference("results/clean.csv").read_bytes()
    assert [load("results", content)["new"] for _ in range(2)] == [5, 0]
    for game, ratings in ladders().items():
        assert ratings == pytest.approx(expected[game], abs=0.005)


def test_identical_rows_are_separate_results_and_a_longer_file_adds_only_the_rest(load):
    said = load("results", HEAD + WIN * 2, "--dry-run")
    assert (said["new"], said["known"], said["new_members"]) == (2, 0, ["Ann", "Bob"])
    assert not Member.objects.exists()
    assert [load("results", HEAD + WIN * copies)["new"] for copies in (2, 2, 3)] == [2, 0, 1]
    assert Result.objects.count() == 3


@pytest.mark.parametrize(
    "written",
    [
        "14/03/2026",
        "3/14/26",
        "14.03.2026",
        "2026/3/14",
        "14 March 2026",
        '"Mar 14, 2026"',
        "14-Mar-26",
        "46095",
        "20260314",
        "2026-03-14 00:00:00",
    ],
)
def test_a_date_can_be_spelt_many_ways(written):
    assert read(HEAD + WIN.replace("2026-03-14", written)) == read(HEAD + WIN)


def test_a_workbook_with_real_dates_and_other_spellings():
    rows = [
        ["Played on", "Time", "GAME", "Player A", "Player A score", "Player B", "Player B score"]
    ]
    rows.append([date(2026, 3, 14), time(12), "shepherds & wolf", " Ann", 2.0, "Bob", "0"])
    assert read(workbook(rows)) == read(HEAD + WIN)


def test_an_ambiguous_date_is_settled_by_its_column_or_by_asking_and_never_guessed(load):
    doubtful = HEAD + WIN.replace("2026-03-14", "03/04/2026")
    with pytest.raises(CommandError, match=r"Row 2: 03/04/2026 could have.*--date-order"):
        load("results", doubtful)
    assert read(doubtful + WIN.replace("2026-03-14", "14/04/2026"))[0].played_at.month == 4
    load("results", doubtful, "--date-order", "mdy")
    assert Result.objects.get().played_at.month == 3


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2026-03-14", "2026-02-30", "date '2026-02-30' cannot be read"),
        ("2026-03-14", "March 2026", "cannot be read"),
        ("2026-03-14", "2999-01-01", "in the future"),
        ("Shepherds and Wolf", "Chess", "'Chess' is not one of"),
        ("Shepherds and Wolf", "Wooly Bully: Partners", "is not rated"),
        ("Ann,2", "Ann,3", "must add up to 2"),
        ("Ann,2", "Ann,", "player 1 has no score"),
        ("Bob,0", ",0", "no name"),
        ("Bob", "ANN", "in it twice"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(load, old, new, cause):
    with pytest.raises(CommandError, match=f"Row 3: .*{cause}"):
        load("results", HEAD + WIN + WIN.replace(old, new))
    assert not Result.objects.exists()
    assert not Member.objects.exists()


def test_a_name_that_two_members_share_is_refused(load):
    load("members", "Name,Email\nAnn,a@example.org\nAnn,b@example.org\n")
    with pytest.raises(CommandError, match="2 members are called 'Ann'"):
        load("results", HEAD + WIN)


def test_an_export_imports_to_the_same_ratings_across_a_clock_change(load, ann, bob, cat):
    Club.objects.update(time_zone="Europe/London")
    load("members", "Name,Rating\nAnn,1700\n")
    chance, start = Random(1), datetime(2025, 10, 26, tzinfo=UTC)
    for _ in range(20):
        played_at = start + timedelta(minutes=chance.randrange(120))
        one, two, three = (each.pk for each in chance.sample([ann, bob, cat], 3))
        rate({one: 2, two: 0}, played_at)
        parts = {one: Part(2, 9), two: Part(1, 9), three: Part(0, 4)}
        record_result(WOOLY_BULLY, "standard", 1, parts, played_at)
    before, members, results = ladders(), run("export_members"), run("export_results")
    assert load("results", results)["new"] == 0
    Result.objects.all().delete()
    ImportedRow.objects.all().delete()
    Rating.objects.all().delete()
    load("members", members)
    load("results", results)
    assert ladders() == before


@pytest.mark.both_databases
def test_an_import_changes_nothing_until_confirmed_and_survives_a_failed_batch(
    organiser, monkeypatch
):
    monkeypatch.setattr(checking, "ROWS_AT_ONCE", 2)
    now = timezone.now()
    job = jobs.upload("results", "a.csv", (HEAD + WIN * 5).encode(), organiser, now)
    jobs.read_next(now)
    assert (jobs.apply_next(now), Member.objects.count()) == (False, 1)
    for _click in range(2):
        jobs.confirm(job.pk, organiser, now)
    for _step in range(2):
        jobs.apply_next(now)
    with monkeypatch.context() as broken:
        broken.setattr(jobs, "refresh_pages", None)
        with pytest.raises(TypeError):
            jobs.apply_next(now)
    while jobs.apply_next(now):
        pass
    job.refresh_from_db()
    assert (job.status, job.rows_added, Result.objects.count()) == ("done", 5, 5)
    jobs.forget_old(now + 2 * jobs.KEPT_FOR)
    assert Import.objects.get().can_be_undone
    jobs.forget_old(now + 2 * jobs.CAN_BE_UNDONE_FOR)
    assert not Import.objects.exists()


@pytest.mark.parametrize("written", ["19:30", "19.30", "7:30 PM", "19h30", "20:30:00+01:00"])
def test_a_time_can_be_spelt_many_ways(written):
    [result] = read(f"Time,{HEAD}{written},{WIN}")
    assert result.played_at == datetime(2026, 3, 14, 19, 30, tzinfo=UTC)

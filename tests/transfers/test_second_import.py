from datetime import UTC, date, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

from games.players.models import Member
from games.ratings.actions.results import amend_result
from games.ratings.models import Result
from games.rules.errors import Refused
from games.sheets.cells import DateOrder, read_date
from games.sheets.results import read_results
from sheepclub.membership.merging import merge
from sheepclub.membership.standing import anonymise
from tests.support.club import NOW, new_member
from tests.support.commands import run

HEAD = "Date,Game,Player 1,Score 1,Player 2,Score 2\n"


def test_a_file_adds_nothing_again_after_a_merge_a_departure_and_a_void(organiser, tmp_path):
    file = tmp_path / "results.csv"
    file.write_text(
        HEAD + "".join(f"2026-01-0{n},Shepherds and Wolf,Zoe M,2,Nan,0\n" for n in (1, 2))
    )
    run("import_results", file)
    merge(kept := new_member("Zoë Müller"), Member.objects.get(name="Zoe M"), organiser)
    anonymise(Member.objects.get(name="Nan"), organiser, NOW)
    amend_result(Result.objects.first(), {})
    file.write_text(file.read_text() + "2026-01-03,Shepherds and Wolf,Zoe M,2,Olive,0\n")
    run("import_results", file)
    assert (Result.objects.count(), kept.result_lines.count(), Member.objects.count()) == (2, 2, 3)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Fri 03/04/2026", (date(2026, 4, 3), None)),
        ("14/03/98", (date(1998, 3, 14), None)),
        (
            "2026-03-14 19:00 UTC+2",
            (date(2026, 3, 14), time(19, tzinfo=timezone(timedelta(hours=2)))),
        ),
        ("14 Mar 2026 19:00 GMT+1", (date(2026, 3, 14), time(18, tzinfo=UTC))),
    ],
)
def test_a_date_is_read_as_people_mean_it(written, meant):
    assert read_date(written, DateOrder.DAY_FIRST) == meant


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("Sat 03/04/2021", "day or the month first"),
        ("21-03-14", "year first or last"),
        ("2025-03-30 01:30", "skip or repeat"),
        ("2025-10-26 01:30", "skip or repeat"),
    ],
)
def test_an_unclear_date_is_never_guessed(written, cause):
    content = f"{HEAD}{written},Shepherds and Wolf,Ann,2,Bob,0\n".encode()
    with pytest.raises(Refused, match=cause):
        read_results(content, ZoneInfo("Europe/London"), datetime(2026, 1, 1, tzinfo=UTC))

import csv
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from games.players.models import Member
from games.ratings.models import Result
from games.rules.errors import Refused
from tests.support.commands import as_json, run
from tests.support.paths import reference
from tournaments.actions import entries, wishes
from tournaments.files.trf_reader import MAX_BYTES, read_trf
from tournaments.models import Tournament


def row(number, name, points, rounds):
    return f"001 {number:>4}      {name:<33} 1800{'':<28}{points:>4}       {rounds}"


SAMPLE = "\n".join(
    [
        "012 Spring Cup",
        "XXR 3",
        row(1, "Zoë Müller", "1.5", "   2 w 1     3 b ="),
        row(2, "José Núñez", "1.0", "   1 b 0  0000 - U"),
        row(3, "Lee, Ann", "1.0", "0000 - H     1 w ="),
        "",
    ]
)


@pytest.mark.parametrize("name", ["exercise-swiss", "exercise-round-robin", "online-swiss"])
def test_the_reference_files_give_their_values_and_again_once_exported(db, tmp_path, name):
    expected = json.loads(reference(f"trf/{name}.expected.json").read_text())
    run("import_trf", reference(f"trf/{name}.trf"), "--slug", "first")
    (tmp_path / "again.trf").write_text(run("export_trf", "first"))
    run("import_trf", tmp_path / "again.trf", "--slug", "again")
    for slug in ("first", "again"):
        rows = as_json("standings", slug, "--tiebreaks", ",".join(list(expected["1"])[1:]))
        assert {
            str(each["number"]): {"PTS": each["points"], **each["tiebreaks"]} for each in rows
        } == expected
    assert not Result.objects.exists()


def test_the_open_in_progress_pairs_round_five(db):
    run("import_trf", reference("trf/open-in-progress.trf"), "--slug", "open")
    paired = as_json("pair_round", "open", "--dry-run")
    seated = [number for table in paired["tables"] for number in table] + paired["byes"]
    assert sorted(seated) == [number for number in range(1, 53) if number not in (22, 28, 43)]
    assert as_json("pair_round", "open") == paired
    with pytest.raises(CommandError, match="Round 5 is still being played"):
        run("pair_round", "open")


def test_an_event_exported_in_mid_round_comes_back_the_same(hall, tmp_path):
    event = hall(7, rounds_planned=5, bye_share=0.5)
    event.do(wishes.request_bye, "P2", 2, True)
    event.do(wishes.request_bye, "P3", 5, True)
    event.play_round()
    event.score(event.tables()[0], "-+")
    event.play_round()
    event.do(entries.leave, "P6")
    event.start()
    (tmp_path / "cup.trf").write_text(text := run("export_trf", "cup"))
    run("import_trf", tmp_path / "cup.trf", "--slug", "copy")
    assert run("export_trf", "copy") == text
    assert as_json("standings", "copy") == as_json("standings", "cup")
    assert Member.objects.filter(name="P1").count() == 1


@pytest.mark.parametrize(
    "content",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.encode("cp1252"),
        SAMPLE.replace("\n", "\r").encode(),
        SAMPLE.replace("\n", "   \r\n\r\n").encode(),
        SAMPLE.replace("Müller  ", "Müller").replace("Núñez   ", "Núñez").encode(),
        SAMPLE.replace(" w ", " W ").replace("1.5", "1,5").replace("0000 - H", "       h").encode(),
        "\n".join(SAMPLE.splitlines()[::-1]).encode(),
    ],
    ids=["bom", "utf-16", "windows", "cr", "blank-lines", "padded-by-bytes", "typed", "reversed"],
)
def test_a_file_as_it_is_really_saved_reads_like_a_clean_one(content):
    assert read_trf(content) == read_trf(SAMPLE.encode())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("   1 b 0", "   1 b 1", "Line 3: in round 1.*line 4 gives a result that disagrees"),
        ("   1 b 0", "   1 w 0", "Line 3: .*same colour"),
        ("   1 b 0", "   3 b 0", "Line 3: .*line 4 does not say so"),
        ("   2 w 1", "   9 w 1", "Line 3: .*not another player"),
        ("   2 w 1", "   2 w ?", "Line 3: round 1 is '2 w \\?'"),
        ("1.5", "2.5", "Line 3: the points are 2.5, but the results add up to 1.5"),
        ("001    2", "001    1", "Line 4: number 1 is also on line 3"),
        ("001    2", "001    x", "Line 4: columns 5 to 8"),
        ("Lee, Ann", "        ", "Line 5: columns 15 to 47"),
        ("XXR 3", "XXR 1", "Line 2: there must be 2 to"),
        ("XXR 3", "XXZ 8", "Line 2: '8' is to sit out"),
        ("XXR 3", "XXS WW=3.0", "Line 2: WW is worth 3.0"),
        ("001", "002", "needs two or more"),
    ],
)
def test_a_broken_file_is_refused_by_its_line_and_nothing_is_imported(
    db, tmp_path, old, new, cause
):
    (tmp_path / "bad.trf").write_text(SAMPLE.replace(old, new), "utf-8")
    with pytest.raises(CommandError, match=cause):
        run("import_trf", tmp_path / "bad.trf", "--slug", "bad")
    assert not Tournament.objects.exists()
    assert not Member.objects.exists()


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(Refused, match="at most"):
        read_trf(b" " * (MAX_BYTES + 1))


@given(
    st.integers(0, len(SAMPLE)), st.integers(0, 3), st.text("0123456789 wb=+-HU\n\t²é", max_size=3)
)
def test_a_damaged_file_is_read_consistently_or_refused(start, length, junk):
    try:
        report = read_trf((SAMPLE[:start] + junk + SAMPLE[start + length :]).encode())
    except Refused:
        return
    cards = {player.card.number: player.card for player in report.players}
    assert all(number in cards[other].met for number, card in cards.items() for other in card.met)


def test_the_browser_imports_and_a_taken_slug_changes_nothing(client, organiser, tmp_path):
    client.force_login(organiser)
    sent = client.post(
        "/tournaments/import/", {"file": SimpleUploadedFile("a.trf", SAMPLE.encode())}
    )
    pressed = {"import": "", "seen": client.get(preview := sent.url).context["seen"]}
    assert not Tournament.objects.exists()
    sent, _again = client.post(preview, pressed), client.post(preview, pressed)
    assert (sent.url, Tournament.objects.count()) == ("/tournaments/spring-cup/", 1)
    assert "Zoë Müller" in client.get(f"{sent.url}report.trf").text
    (tmp_path / "a.trf").write_text(SAMPLE.replace("Lee", "Lea"), "utf-8")
    with pytest.raises(CommandError, match="is taken"):
        run("import_trf", tmp_path / "a.trf", "--slug", "spring-cup")
    with pytest.raises(CommandError, match="no tie-break 'XX'"):
        run("standings", "spring-cup", "--tiebreaks", "bh,xx")
    assert Member.objects.count() == 4


def test_exported_names_never_become_formulas(client, hall):
    names = ["=SUM(A1)", "+1", "-x", "@cmd", "＝1", 'a";=1']
    event = hall(0)
    for name in names:
        event.enter(name)
    event.do(wishes.set_team, "+1", "=2")
    event.start()
    rows = list(
        csv.DictReader(
            client.get("/tournaments/cup/standings.csv").content.decode("utf-8-sig").splitlines()
        )
    )
    assert [each["Name"] for each in rows] == [*(f"'{name}" for name in names[:-1]), names[-1]]
    assert rows[1]["Team"] == "'=2"

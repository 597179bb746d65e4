import json
import zipfile
from io import BytesIO

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from games.players.models import Member
from games.rules.errors import Refused
from games.sheets import files
from games.sheets.members import MAX_MEMBERS, read_members
from tests.support.club import GAME, NOW, new_member, rate
from tests.support.commands import as_json, run
from tests.support.paths import reference
from tests.support.sheets import workbook

CLEAN = "Name,Email,Rating,Team\nZoë Müller,zoe@example.org,1620.5,Hill\nSeán Lee,,,\n"
SAVED = {
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace(",", ";").replace("0.5", "0,5").replace("\n", "\r\n").encode("cp1252"),
    "exponent": CLEAN.replace("1620.5", "1.6205E+03"),
    "every column of the sheet": CLEAN.replace("\n", "," * 16_380 + "\n"),
    "long notes": CLEAN.replace("Team", "Team,Notes").replace("Hill", "Hill," + "a" * 9000),
    "old mac lines": CLEAN.replace("\n", "\r"),
    "titles and gaps": "sep=,\nMembers\n,,,\n" + CLEAN.replace("Hill\n", "Hill\n\n,,,\n"),
    "repeated headings": CLEAN.replace("Hill\n", "Hill\nName,Email,Rating,Team\n"),
    "split and shuffled": "Surname|Paid|ELO (club)|First name|E-Mail|club\n"
    " Müller |y|1 620,5|Zoe\u0308|ZOE@example.org|Hill\nLee|n|n/a|Seán|-|\n",
    "workbook": workbook(
        [["Notes"]],
        [
            [],
            [None, "NAME ", "Email address", "Rating", "Team"],
            [None, "Zoë Müller", "zoe@example.org", 1620.5, "Hill"],
            [None, "Seán Lee"],
        ],
    ),
}


def ladder(game=GAME):
    return {row["name"]: row["rating"] for row in as_json("ladder", game)}


@pytest.mark.parametrize("name", ["clean.csv", "windows-semicolons.csv", "workbook.xlsx"])
def test_the_reference_lists(load, name):
    expected = json.loads(reference("members/expected.json").read_text("utf-8"))
    content = reference(f"members/{name}").read_bytes()
    assert load("members", content, "--dry-run")["members"] == expected["members"]
    assert not Member.objects.exists()
    assert [load("members", content)["members"] for _ in range(2)] == [expected["members"]] * 2
    assert Member.objects.count() == 4


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.slow
def test_a_list_as_it_is_really_saved_reads_like_a_clean_one(load, form):
    assert load("members", SAVED[form])["members"] == load("members", CLEAN)["members"]


def test_a_rating_is_the_start_on_each_ladder_without_a_result(load, ann, bob):
    rate({ann.pk: 2, bob.pk: 0})
    load("members", "Name,Rating\nann,1800\nCat,1700\n")
    assert (ladder(), ladder("wooly-bully")) == (
        {"Cat": 1700, "Ann": 1540, "Bob": 1460},
        {"Ann": 1800, "Cat": 1700},
    )
    rate({Member.objects.get(name="Cat").pk: 1, bob.pk: 1})
    assert 1670 < ladder()["Cat"] < 1700


def test_an_update_keeps_what_is_left_empty_and_a_logins_own_details(load, organiser):
    load("members", CLEAN)
    load("members", "Name,Email,Team\nZoë Roth,zoe@example.org,\nOlive,other@example.org,Vale\n")
    assert list(Member.objects.values_list("name", "email", "team")) == [
        ("Olive", "olive@example.org", "Vale"),
        ("Seán Lee", "", ""),
        ("Zoë Roth", "zoe@example.org", "Hill"),
    ]


def test_namesakes_are_told_apart_by_email_and_never_guessed_at(load):
    twins = "Name,Email\nAnn Lee,a@example.org\nAnn Lee,b@example.org\n"
    load("members", twins)
    load("members", twins)
    assert Member.objects.count() == 2
    with pytest.raises(CommandError, match="Row 2: more than one person"):
        load("members", "Name,Rating\nAnn Lee,1600\n")
    with pytest.raises(CommandError, match="Row 3: 'bo' is in the file more than once"):
        load("members", "Name\nBo\nbo\n")


def test_every_bad_row_is_listed_and_nothing_is_imported(load):
    with pytest.raises(CommandError) as refusal:
        load(
            "members", CLEAN + "Ann,not-mail,,\nBob,,high,\n,x@example.org,,\nLee, Cat,,1500,Vale\n"
        )
    assert [line.split(":")[0] for line in str(refusal.value).splitlines()] == [
        "Row 4",
        "Row 5",
        "Row 6",
        "Row 7",
    ]
    assert not Member.objects.exists()


def archive(size):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("sheet.xml", b"0" * size)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "The file is empty"),
        ("Members\nPaid,Elo\nyes,1500\nno,1600\n", "Not known: Paid"),
        ("Members\nPaid;Elo\nyes;1500\nno;1600\n", "Not known: Paid"),
        ("Name,Rating\nAnn,1500\nTotal,1500\n", "Row 3: 'Total' looks like a summary"),
        ("Date,Game,Player 1,Player 2\n2026-01-01,Wooly Bully,A,B\n", "holds past results"),
        ("Name,Email\n", "no rows under them"),
        ("Name,Rating,Elo\nAnn,1,2\n", "could each be the rating"),
        ('Name,Team\n"Ann,A\nBob,B\nCat,C\n', "Row 2: a quotation mark is not closed"),
        ('Name\n"Ann\nBob\n', "Row 2: a quotation mark is not closed"),
        ('Name,Team\n"Ann,A\n"Bob,B\n', "Row 2: a quotation mark is not closed"),
        (b"\xd0\xcf\x11\xe0", "Save it as XLSX"),
        (archive(10), "damaged"),
        (archive(100_001), "unpack to at most"),
        (workbook([["Name"], ["Ann"]], [["Name"], ["Bob"]]), "could each be meant"),
        ("Name\n" + "Ann\n" * (MAX_MEMBERS + 1), "at most 10,000 rows"),
        *((mark * 200_001, "Row 1: it is longer than 200,000 characters") for mark in ',;"a '),
        ("Name\nAnn\n" + "," * 200_001, "Row 3: it is longer than 200,000 characters"),
        ('Name\nAnn\n"' + "a" * 150_000, "Row 3: field larger"),
        ("Name\na" + "\u0301\u0316" * 250, "Row 2: a cell is longer than 500 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "file",
)
def test_a_file_that_cannot_be_read_names_the_cause(load, monkeypatch, content, cause):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 100_000)
    with pytest.raises(CommandError, match=cause):
        load("members", content)


@given(st.binary(max_size=60))
def test_arbitrary_rows_are_read_or_refused(junk):
    try:
        rows = read_members(b"Name,Email,Rating\n" + junk)
    except Refused:
        return
    assert all(row.name.replace("\u200c", "").replace("\u200d", "").isprintable() for row in rows)


def test_an_export_holds_no_formula_and_imports_to_the_same(load):
    new_member("=1+1")
    Member.without_login("@home", NOW, team="-A").save()
    exported = run("export_members")
    assert '"\'=1+1"' in exported
    assert [(each["name"], each["team"]) for each in load("members", exported)["members"]] == [
        ("=1+1", None),
        ("@home", "-A"),
    ]
    assert Member.objects.count() == 2


def test_a_curly_apostrophe_is_the_same_member(load):
    new_member("Seán O’Brien")
    assert load("members", "Name\nSeán O’Brien\n")["members"][0]["name"] == "Seán O'Brien"
    assert Member.objects.count() == 1

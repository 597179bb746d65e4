"""Columns, encodings and names that the site cannot be sure of."""

from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.utils import timezone

from games.players.models import Member
from games.ratings.models import Result
from games.rules.text import decode
from games.transfers.actions import jobs
from games.transfers.models import ColumnChoice, Import
from tests.support.club import GAME, new_member
from tests.support.commands import as_json, run
from tests.support.sheets import workbook

POLISH = "Name;Rating\nMałgorzata Wiśniewska;1640\nŻaneta Bąk;1510\n".encode("cp1250")


def names():
    return list(Member.objects.values_list("name", flat=True))


def listed(said):
    return [(each["name"], each["rating"]) for each in said["members"]]


def test_a_heading_that_is_not_known_is_named_chosen_and_remembered(load):
    sheet = "Name,Grade,Paid\nAnn,1700,yes\n"
    assert load("members", sheet, "--dry-run")["unread"] == ["Grade", "Paid"]
    said = load("members", sheet, "--column", "grade=Elo", "--dry-run")
    assert (listed(said), said["unread"]) == ([("Ann", 1700)], ["Paid"])
    assert not ColumnChoice.objects.exists()
    load("members", sheet, "--column", "Grade=rating")
    again = load("members", "Grade,Name\n1400,Bob\n")
    assert (listed(again), again["readings"]) == (
        [("Bob", 1400)],
        ["'Grade' is read as it was last time."],
    )
    load("members", sheet, "--column", "Grade=")
    assert load("members", "Grade,Name\n1400,Bob\n")["unread"] == ["Grade"]


@pytest.mark.parametrize(
    ("sheet", "options"),
    [
        ("Ann;1700\nBob;1400\n", ("--column", "1=name", "--column", "B=rating")),
        ("Our list\nWho\tHow good\nAnn\t1700\nBob\t1400", ("--column=Who=name", "--column=2=elo")),
        ("Nom,Classement\nAnn,1700\nBob,1400\n", ()),
        ("Name,Club rating\nAnn,1700\nBob,1400\n", ()),
        ("Name,Club rating,Rating\nAnn,1,1700\nBob,2,1400\n", ()),
        ("Name,Elo,Rating\nAnn,1,1700\nBob,2,1400\n", ("--column", "Rating=rating")),
        ("Name,Rating\nAnn,1700\nBYE,\nBob,1400\n", ()),
        (
            workbook([["Name"], ["Cat"]], [["Name", "Elo"], ["Ann", 1700], ["Bob", 1400]]),
            ("--sheet", "Sheet2"),
        ),
    ],
    ids=range(8),
)
def test_a_list_is_one_choice_away(load, sheet, options):
    assert listed(load("members", sheet, *options)) == [("Ann", 1700), ("Bob", 1400)]


def test_places_under_a_heading_for_ratings_are_not_used(load):
    assert load("members", "Classement,Nom\n1,Ann\n2,Bob\n")["unread"] == ["Classement"]


def test_a_column_with_no_heading_or_too_far_right_is_reported(load):
    sheet = "Name,,Team" + "," * 200 + "\nAnn,x,Hill" + "," * 200 + "y\n"
    assert load("members", sheet)["unread"] == ["Column 2", "the columns after the first 200"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ((), r"Not known: Who, Grade(.|\n)*--column"),
        (("--column", "Whom=name"), "no column 'Whom'"),
        (("--column", "Who=person"), "'person' is not a field"),
        (("--column", "Who"), "needs an ="),
        (("--encoding", "klingon"), "no encoding called 'klingon'"),
        (("--encoding", "utf-32"), "cannot be read as"),
        (("--headings-row", "9"), "Row 9 is empty"),
        (("--same", "Ann=Nobody"), "0 members are called"),
    ],
)
def test_a_choice_that_cannot_be_followed_names_the_cause(load, options, cause):
    with pytest.raises(CommandError, match=cause):
        load("members", "Who,Grade\nAnn,1700\n", *options)


def test_a_file_that_is_not_unicode_names_its_encoding_and_shows_its_accents(load):
    said = load("members", POLISH, "--dry-run")
    assert said["encoding"] == "cp1252"
    assert "Ma³gorzata Wiœniewska" in said["readings"][0]
    assert load("members", POLISH, "--encoding", "windows-1250")["encoding"] == "cp1250"
    assert names() == ["Małgorzata Wiśniewska", "Żaneta Bąk"]


def test_short_western_lists_read_rightly():
    pool = "Hélène Côté,Søren Kjær,João Peña,Jürgen Groß,Þór Ní Bhriain,Léa O’Cœur,Niccolò,Tom Lee"
    chance = Random(1)
    for _ in range(60):
        text = "\r\n".join(["Name", *chance.sample(pool.split(","), chance.randint(1, 4))])
        for encoding in ("cp1252", "utf-8", "utf-16", "utf-16-le"):
            assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_one_accent_at_the_end_of_a_long_file_counts(encoding):
    text = "Ann,Bob\n" * 100_000 + "Zoë"
    assert decode(text.encode(encoding)) == text


def test_a_name_with_its_surname_first_is_the_member_and_a_near_one_is_offered(load):
    for name in ("Ida Marsh", "Tom van Reed", "Lee Martin", "Una Frost"):
        new_member(name)
    sheet = (
        'Date,Winner,Loser\n2026-02-07,"Marsh, Ida",VAN REED Tom\n2026-02-07,Martin Lee,Una Frots'
    )
    said = load("results", sheet, "--game", GAME, "--dry-run")
    assert [tuple(each.values()) for each in said["likely_members"]] == [
        ("Marsh, Ida", "Ida Marsh", True),
        ("VAN REED Tom", "Tom van Reed", True),
        ("Martin Lee", "Lee Martin", False),
        ("Una Frots", "Una Frost", False),
    ]
    same = ("--same", "una frots=Una Frost", "--same", "Marsh, Ida=")
    assert load("results", sheet, "--game", GAME, *same)["new_members"] == [
        "Marsh, Ida",
        "Martin Lee",
    ]
    assert load("results", sheet, "--game", GAME)["new"] == 0


def test_a_members_row_that_is_taken_for_someone_does_not_rename_them(load):
    load("members", "Name\nIda Marsh\nTom Reed\n")
    load("members", 'Name,Rating,Email\n"Marsh, Ida",1700,\n"Reed, Tom",1400,t@example.org\n')
    assert names() == ["Ida Marsh", "Reed, Tom", "Tom Reed"]
    assert [(each["name"], each["rating"]) for each in as_json("ladder", GAME)] == [
        ("Ida Marsh", 1700),
        ("Reed, Tom", 1400),
    ]


class Desk:
    def __init__(self, client):
        self.client = client

    def upload(self, kind, **sent):
        self.url = self.client.post("/desk/imports/", {"kind": kind, **sent}).url
        return self.look()

    def look(self):
        jobs.read_next(now := timezone.now())
        while jobs.apply_next(now):
            pass
        self.page = self.client.get(self.url)
        return self.page.text

    def send(self, **changes):
        form = self.page.context["form"]
        shown = {each.name: each.value() for each in form if each.value() not in (None, False)}
        shown |= {"headings_row": form["headings_row"].value()} if form.column_fields else {}
        self.client.post(self.url, shown | {"seen": self.page.context["seen"]} | changes)
        return self.look()


@pytest.fixture
def desk(client, organiser):
    client.force_login(organiser)
    return Desk(client)


def test_pasted_rows_without_headings_are_chosen_in_the_preview(desk):
    rows = "2026-02-07\tAnn\tBob\t2-0\r\n2026-02-08\tBob\tOlivee\t1-1\r\n"
    assert "Say what the columns hold" in desk.upload("results", pasted=rows)
    chosen = {"column_0": "date", "column_1": "player 1", "column_2": "player 2"}
    assert "which game" in desk.send(**chosen, column_3="result")
    assert "Olivee is the member Olive" in desk.send(game=f"{GAME} standard")
    desk.send(**{"same_0": "on", "import": ""})
    assert not Result.objects.exists()
    assert "Imported: 2 new" in desk.send(**{"import": ""})
    assert names() == ["Ann", "Bob", "Olive"]
    assert "as it was last time" not in desk.upload("members", pasted="Name\nCat")
    assert "which game" in desk.upload("results", pasted=rows.replace("-02-", "-03-"))


def test_the_preview_offers_each_encoding_with_its_names(desk):
    assert "(cp1250): Małgorzata" in desk.upload(
        "members", file=SimpleUploadedFile("a.csv", POLISH)
    )
    desk.send(encoding="cp1250")
    desk.send(**{"import": ""})
    assert "Żaneta Bąk" in names()
    assert Import.objects.values_list("content", "notes", "choices").get() == (b"", {}, {})


def test_a_preview_that_another_organiser_has_changed_is_not_imported(desk, organiser):
    desk.upload("members", pasted="Name,Grade\nAnn,1700")
    stale = desk.page
    desk.send(column_1="rating")
    desk.page = stale
    desk.send(**{"import": ""})
    assert names() == ["Olive"]


def test_a_preview_is_checked_again_when_another_file_is_imported(desk):
    assert "1 new" in desk.upload("members", pasted="Name\nAnn")
    other = Desk(desk.client)
    other.upload("members", pasted="Name\nAnn\nBob")
    other.send(**{"import": ""})
    assert "0 new, and 1 here already" in desk.look()


def test_a_command_says_what_it_did_not_use(db, tmp_path):
    (file := tmp_path / "a.csv").write_text("Winner,Loser,Pub\nAnn,Bob,Ram\nCat,BYE,Ram\n")
    said = run("import_results", file, "--game", GAME, "--date", "2026-02-07")
    for part in ("Not used: Pub.", "Skipped. Row 3: 'BYE'", "Row 2: with no score, a win counts"):
        assert part in said


@pytest.mark.parametrize(
    "sheet",
    [
        "Nom;Prénom;Adhérent\nLee;Ann;oui",
        "Membre;Nom\n12;Ann Lee",
        "Name;Club rating;Contact email\nAnn Lee;1400P;via mum",
    ],
)
def test_a_heading_that_is_only_likely_spoils_nothing(load, sheet):
    assert listed(load("members", sheet)) == [("Ann Lee", None)]


def test_a_newcomer_who_is_written_both_ways_is_one_member(load):
    sheet = 'Date,Winner,Loser\n2026-02-07,Ida Marsh,Bob\n2026-02-08,Bob,"Marsh, Ida"'
    assert load("results", sheet, "--game", GAME)["new_members"] == ["Ida Marsh", "Bob"]

"""Events that were played before the club had this site."""

from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from games.players.models import Member
from tests.support.club import GAME
from tests.support.commands import as_json, run
from tournaments.models import Placing, Series, Tournament
from tournaments.urls import one_tournament

ABOUT = ("--event", "Cup", "--date", "2025-05-01", "--game", GAME)
TABLE = [("Ann", 1, 1.5), ("Bob", 2, 1), ("Cat", 3, 0.5)]


def table(slug="cup"):
    return [(each["name"], each["rank"], each["points"]) for each in as_json("standings", slug)]


@pytest.mark.parametrize(
    "sheet",
    [
        "Rank,Name,Points\n2nd,Bob,1\n1st,Ann,1½\n3rd,Cat,0.5\nDNF,Dan,0\n4,BYE,0",
        "Coupe 2025\n\nJoueur;Pts\nAnn;1,5\nBob;1\nCat;0,5",
        "#,Name,1,2,3\n1,Ann,X,1,½\n2,Bob,0,X,1\n3,Cat,½,0,X",
        ",Ann,Bob,Cat\nAnn,,1,0.5\nBob,0,,1\nCat,0.5,0,",
        ",Ann,Bob,Cat,Total\nAnn,,1,0.5,1.5\nBob,0,,1,1\nCat,0.5,0,,0.5",
        "Name,1.Rd,2.Rd,3.Rd\nAnn,2w1,,3b½\nBob,1b0,3w1,\nCat,,2b0,1w½",
        "Name,1,2,3\nAnn,**,01,½0\nBob,10,**,00\nCat,00,½0,**",
        "Place,Name,Score\nWinner,Ann,1.5/2\nRunner-up,Bob,1/3\nThird,Cat,½/2",
        "No,Name,R1,R2,R3\n1,Ann,2w1,3b½,\n2,Bob,L1,,+3\n3,Cat,,=1,2b0",
    ],
)
@pytest.mark.slow
def test_standings_and_crosstables(load, sheet):
    load("standings", sheet, *ABOUT)
    assert table() == TABLE
    assert Member.objects.count() == 3
    assert "Ann" not in str(Tournament.objects.get().sheet_headings)
    assert load("standings", sheet, *ABOUT)["new"] == 0


def test_a_blank_rank_shares_the_place_above(load):
    said = load("standings", "Place,Player\n1,Ann\n2-3,Bob\n,Cat\n4,Dan", *ABOUT)
    assert [rank for _name, rank, _points in table()] == [1, 2, 2, 4]
    assert said["readings"] == ["Row 4: with no rank, it shares the place above."]


def test_a_roll_of_honour_gives_trophies(load, client, organiser):
    roll = "Year,Winner,Runner-up\n1998,Ann & Bob,\n2023/24,Olive,Ann\n2020,,\n"
    said = load("standings", roll, "--event", "Championship", "--game", "Wooly Bully")
    assert "crosstable" not in str(said["readings"])
    assert "Points" not in client.get("/tournaments/championship-1998/").text
    assert [(e.name, e.ended_at.year) for e in Tournament.objects.all()] == [
        ("Championship 2023/24", 2024),
        ("Championship 1998", 1998),
    ]
    assert table("championship-1998") == [("Ann", 1, 0), ("Bob", 1, 0)]
    assert "Championship 2023/24" in client.get(organiser.get_absolute_url()).text


def test_events_join_a_series_and_leave_it_when_undone(load):
    load("standings", "Rank,Name\n1,Bob\n2,Ann", *ABOUT)
    run("add_series", "Year", "--slug", "year", "--events", "cup")
    sheet = "Event,Date,Rank,Name\nMay,2025-05-08,1,Ann\n,,2,Cat\nJune,2025-06-01,1,Ann\n,,9,Bob"
    load("standings", sheet, "--game", GAME, "--series", "year")

    def points():
        return [(each["name"], each["points"]) for each in as_json("series", "year")]

    assert points() == [("Ann", 28), ("Bob", 11), ("Cat", 8)]
    run("undo_import", as_json("undo_import")[0]["number"])
    assert points() == [("Bob", 10), ("Ann", 8)]
    assert (Series.objects.get().titles.get().member.name, Member.objects.count()) == ("Bob", 2)


@pytest.mark.parametrize(
    ("sheet", "options", "cause"),
    [
        ("Rank,Name\n1,Ann", ABOUT[2:], "--event"),
        ("Rank,Name\n1,Ann", ABOUT[:2], "--date"),
        ("Rank,Name\n1,Ann", ABOUT[:4], "--game"),
        ("Rank,Name\n1,Ann", (*ABOUT, "--series", "none"), "no series"),
        ("Rank,Name\n1,Ann\n2,ann", ABOUT, "Row 3: 'ann' is in 'Cup' twice"),
        ("Rank,Name\nfirst-ish,Ann", ABOUT, "Row 2: the rank"),
        ("Name,1,2\nAnn,,good\nBob,0,", ABOUT, "Row 2: the score 'good'"),
        ("Name\nAnn", ABOUT, "Say what the columns hold"),
    ],
)
def test_a_sheet_that_cannot_be_read_names_the_cause(load, sheet, options, cause):
    with pytest.raises(CommandError, match=cause):
        load("standings", sheet, *options)
    assert not Member.objects.exists()


@pytest.mark.slow
def test_no_page_fails_on_a_past_event_and_no_button_changes_it(load, client, organiser):
    load("standings", "Name,1,2,3\nAnn,X,1,½\nBob,0,X,1\nCat,½,0,X", *ABOUT)
    client.force_login(organiser)
    member = Member.objects.get(name="Ann").pk
    for route in (each for each in one_tournament if each.name != "tournament-delete"):
        values = {name: "tables" if name == "kind" else 1 for name in route.pattern.converters}
        path = reverse(route.name, kwargs={"slug": "cup", **values})
        assert client.get(path).status_code < 500
        assert client.post(path, {"member": member, "round": 1}).status_code < 500
        assert (table(), Tournament.objects.get(slug="cup").status) == (TABLE, "finished"), path
    ranks = Placing.objects.order_by("rank").values_list("entry__final_rank", flat=True)
    assert list(ranks) == [1, 2, 3]
    served = client.get("/api/v1/tournaments/cup/standings").json()
    assert "Ann" in str(served)
    client.post("/tournaments/cup/delete/")
    assert (Tournament.objects.filter(slug="cup").count(), Member.objects.count()) == (0, 1)


def test_standings_with_no_headings(load):
    columns = [f"--column={at}={name}" for at, name in enumerate(("rank", "name", "points"), 1)]
    load("standings", "1,Ann,1.5\n2,Bob,1\n3,Cat,0.5", *ABOUT, *columns)
    assert table() == TABLE


def test_this_seasons_winner_is_added_once_and_a_year_without_one_has_none(load):
    year = timezone.now().year
    roll = f'Season,Winner\n{year}/{year + 1},"Ann Lee, Bob Ray"\n2020,No competition (Covid)'
    assert load("standings", roll, *ABOUT)["new_members"] == ["Ann Lee", "Bob Ray"]
    Tournament.objects.update(ended_at=F("ended_at") - timedelta(days=1))
    assert load("standings", roll, *ABOUT)["new"] == 0

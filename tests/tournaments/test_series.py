import csv

import pytest
from django.core.management import CommandError

from games.players.actions.roster import add_member
from sheepclub import profiles
from sheepclub.membership.merging import merge
from tests.support.club import NOW
from tests.support.commands import as_json, run
from tests.support.events import Hall
from tests.support.tables import WOOLY_BULLY
from tests.support.visitor import TOURNAMENT, table_rows
from tournaments.actions import control, events
from tournaments.models import Entry, Series, Title
from tournaments.standings.series import Counted, Finish, Scheme, series_table


def event(*ranks, weight=1):
    """The ranks of competitors 1, 2 and so on. 0 is for one who stayed away."""
    return Counted(
        weight, [Finish(n, rank, 9 - rank, True) for n, rank in enumerate(ranks, 1) if rank]
    )


def table(*counted, to_come=(), **scheme):
    return series_table(dict(enumerate(counted)), Scheme(**scheme), to_come)


def points(places):
    return {each.competitor: each.points for each in places}


def test_places_earn_their_points_and_those_who_share_a_rank_share_its_places():
    assert [e.points for e in table(event(*range(1, 10)))] == [10, 8, 6, 5, 4, 3, 2, 1, 1]
    shared = table(event(1, 1, 3, 4, 5, 6, 6, 6, 6))
    assert [each.points for each in shared] == [9, 9, 6, 5, 4, *[(3 + 2 + 1 + 1) / 4] * 4]


def test_someone_who_played_no_match_earns_nothing_for_taking_part():
    finishes = [Finish(1, 8, 0, True), Finish(2, 9, 0, False), Finish(3, None, 0, False)]
    assert points(table(Counted(1, [*finishes, Finish(4, None, 1, True)]))) == {1: 1, 4: 1}


def test_weights_own_points_and_dropped_events():
    counted = event(1, 2), event(2, 1, weight=2), event(1, 2)
    assert points(table(*counted)) == {1: 36, 2: 36}
    assert points(table(*counted, places=None)) == {1: 30, 2: 30}
    first, second = table(*counted, best=2)
    assert (first.competitor, first.points, second.points) == (2, 28, 26)
    assert [each.is_dropped for each in second.scores.values()] == [False, False, True]


def test_a_tie_goes_to_more_firsts_and_then_seconds_even_in_dropped_events():
    assert [e.competitor for e in table(event(2, 1), event(2, 3))] == [2, 1]
    ranked = table(event(1, 0, 2), event(0, 1, 0), event(3, 2, 0), best=1)
    assert [(each.competitor, each.rank) for each in ranked] == [(2, 1), (1, 2), (3, 3)]
    assert [each.rank for each in table(event(1, 2), event(2, 1))] == [1, 1]


def test_too_few_events_leave_a_player_unranked():
    ranked = table(event(1, 7), event(0, 7), fewest_events=2)
    assert [(each.competitor, each.rank) for each in ranked] == [(2, 1), (1, None)]


@pytest.mark.parametrize(
    ("to_come", "scheme", "alive"),
    [([1], {}, [1, 2, 3]), ([2], {}, [1, 2, 3, 4]), ([1], {"best": 2}, [1]), ([], {}, [])],
)
def test_who_can_still_win(to_come, scheme, alive):
    places = table(event(1, 2, 3, 4), event(1, 2, 3, 4), to_come=to_come, **scheme)
    assert [each.competitor for each in places if each.can_still_win] == alive


@pytest.fixture
def three(hall):
    """A Swiss, a knockout and a table of Wooly Bully, all in the order P1, P2, P3, P4."""
    made = [hall(4, name="A", rounds_planned=3)]
    made.append(hall(0, name="B", format="knockout", third_place=True))
    made.append(hall(0, name="C", game=WOOLY_BULLY, table_size=4, rounds_planned=1))
    for each in made:
        for member in made[0].members.values():
            each.enter(member)
        each.play_out()
    return made


def champions():
    return [(each.series.name, each.member.name) for each in Title.objects.all()]


def printed():
    return [(each["rank"], each["name"], each["points"]) for each in as_json("series", "year")]


@pytest.mark.both_databases
def test_the_commands_add_up_any_formats_and_follow_a_correction(three):
    # As an earlier version left them.
    Entry.objects.update(final_points=0, has_played=False)
    run("add_series", "The Year", "--slug", "year", "--events", "a,b,c", "--best", "2")
    assert printed() == [(1, "P1", 20), (2, "P2", 16), (3, "P3", 12), (4, "P4", 10)]
    assert champions() == [("The Year", "P1")]
    three[1].wins("P2")
    three[2].score(three[2].tables()[0], "1 9 5 3")
    assert printed()[:2] == [(1, "P2", 20), (2, "P1", 18)]
    assert profiles.trophies(three[0].members["P2"])[0]["what"] == Series.objects.get()
    three[1].score(three[1].table_of("P1"), "void")
    assert champions() == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--slug", "year", "--events", "a,z"], "no tournament 'z'"),
        (["--slug", "year", "--events", "a,a"], "twice"),
        (["--slug", "year", "--events", ","], "at least one"),
        (["--slug", "a b", "--events", "a"], "cannot be in an address"),
        (["--slug", "new", "--events", "a"], "is taken"),
        (["--slug", "year", "--events", "a", "--best", "-1"], "Events that count"),
    ],
)
def test_a_bad_command_names_its_cause_and_makes_nothing(hall, arguments, cause):
    hall(2, name="A")
    with pytest.raises(CommandError, match=cause):
        run("add_series", "Year", *arguments)
    assert not Series.objects.exists()


def test_the_page_the_frame_the_file_and_the_api_agree(three, client, organiser):
    client.force_login(organiser)
    sent = {f"event_{each.pk}": "on" for each in three} | {f"weight_{three[1].pk}": 2}
    assert client.post("/series/new/", sent | {"name": "Year", "best": 2}).url == "/series/year/"
    for path in ("/series/year/", "/embed/series/year/"):
        page = client.get(path).text
        assert table_rows(page, "series-table")[0] == ["1", "30", "10", "20", "10"]
        assert page.count("<s>") == 4
    lines = client.get("/series/year/table.csv").content.decode("utf-8-sig").splitlines()
    assert [float(cell) for cell in list(csv.reader(lines))[1][2:5]] == [30, 10, 20]
    first = client.get("/api/v1/series/year/standings").json()["items"][0]
    assert (first["member"]["name"], first["points"], first["dropped"]) == ("P1", 30, ["c"])
    assert "/series/year/" in client.get("/tournaments/a/").text


def test_each_run_again_joins_until_the_series_is_full(hall, client, organiser):
    night = hall(2, name="Night 1", rounds_planned=1)
    night.play_out()
    client.force_login(organiser)
    sent = {"name": "Year", "takes_repeats": "on", "events_planned": 2, f"event_{night.pk}": "on"}
    client.post("/series/new/", sent)
    assert (champions(), client.get("/series/year/").text.count(">★</abbr>")) == ([], 2)
    for name in ("Night 2", "Night 3"):
        client.post("/tournaments/night-1/again/", TOURNAMENT | {"name": name})
    assert [str(each.tournament) for each in Series.objects.get().events.all()] == [
        "Night 1",
        "Night 2",
    ]


@pytest.mark.parametrize("way", [control.cancel, events.delete])
def test_it_ends_when_its_last_event_is_called_off(hall, way):
    played, last = hall(2, name="A", rounds_planned=1), hall(0, name="B")
    played.play_out()
    run("add_series", "Year", "--slug", "year", "--events", "a,b")
    assert champions() == []
    way(last.pk, last.by, NOW)
    assert champions() == [("Year", "P1")]


def test_a_merge_adds_up_both_halves_of_a_season(hall, organiser):
    first, second = hall(2, name="A", rounds_planned=1), Hall(organiser, 0, name="B")
    for name in ("Q1", "Q2"):
        second.enter(add_member(name, organiser, NOW))
    first.play_out()
    second.start()
    second.wins("Q1")
    run("add_series", "Year", "--slug", "year", "--events", "a,b")
    merge(first.members["P2"], second.members["Q2"], organiser)
    assert (printed()[0], champions()) == ((1, "P2", 16), [("Year", "P2")])

"""Correcting the ratings alone, adjourning a match, and striking out a leaver."""

import pytest

from games.ratings.models import Rating, Result
from games.rules.errors import Refused
from sheepclub import profiles
from tests.support.club import NOW, after
from tests.support.commands import run
from tournaments.actions import entries, rounds
from tournaments.actions.adjourning import adjourn
from tournaments.actions.corrections import correct_ratings
from tournaments.actions.striking_out import strike_out
from tournaments.forms.desk import verdict_for
from tournaments.models import Table


def ratings():
    return {each.member.name: each.shown for each in Rating.objects.exclude(results=0)}


def give(action, event, table, text):
    table = Table.objects.get(pk=table.pk)
    action(table.pk, text and verdict_for(table.match, text), table.stamp, event.by, NOW)


@pytest.mark.both_databases
def test_a_correction_for_the_ratings_leaves_the_bracket_and_can_be_taken_back(hall):
    event = hall(4, format="knockout")
    event.play_round(after(1))
    event.play_round(after(2))
    table, before = event.table_of("P1", 1), (event.standings(), ratings())
    give(correct_ratings, event, table, "0-2")
    corrected = ratings()
    assert (event.standings(), event.tournament.status) == (before[0], "finished")
    assert corrected["P4"] == 1540 > corrected["P1"]
    give(correct_ratings, event, table, "2-0")
    assert (ratings(), Table.objects.get(pk=table.pk).match.rated_as) == (before[1], None)


def test_a_later_full_correction_replaces_one_for_the_ratings(hall, client):
    event = hall(2, rounds_planned=1)
    event.play_round()
    [table] = event.tables()
    client.force_login(event.by)
    sent = {"result": "void", "stamp": table.stamp}
    assert "Change only the ratings" in client.post(f"/tables/{table.pk}/result/", sent).text
    shown = client.post(f"/tables/{table.pk}/ratings/", sent, follow=True).text
    assert ("Corrected for the ratings only" in shown, Result.objects.count()) == (True, 0)
    assert client.get(f"/api/v1/matches/{table.match_id}").json()["rated_as"] == []
    event.score(table, "2-0")
    assert ratings() == {"P1": 1540, "P2": 1460}


@pytest.mark.both_databases
def test_the_next_round_is_paired_on_a_provisional_result_that_counts_nowhere_else(hall):
    event = hall(4, rounds_planned=2)
    event.start()
    event.wins("P2")
    with pytest.raises(Refused, match="still being played"):
        event.start()
    give(adjourn, event, table := event.table_of("P1"), "0-2")
    event.start()
    assert event.pairings() == [["P2", "P3"], ["P1", "P4"]]
    assert (event.points()["P3"], Result.objects.count()) == (0, 1)
    for name in ("P2", "P1"):
        event.wins(name)
    assert event.tournament.status == "running"
    event.score(table, "2-0")
    assert (event.tournament.status, event.points()["P1"]) == ("finished", 2)


def test_a_top_cut_waits_for_an_adjourned_match(hall):
    event = hall(4, rounds_planned=2, cut=2)
    event.start()
    event.wins("P2")
    give(adjourn, event, table := event.table_of("P1"), "1-1")
    event.start()
    with pytest.raises(Refused, match="Only a Swiss or round-robin round"):
        give(adjourn, event, event.tables()[0], "1-1")
    for each in event.tables():
        event.score(each, "2-0")
    with pytest.raises(Refused, match="still being played"):
        event.start()
    event.score(table, "2-0")
    assert len(event.start().tables) == 1


def test_an_adjournment_can_be_taken_back_and_is_not_undone_with_its_round(hall):
    event = hall(2, format="double-round-robin")
    event.start()
    give(adjourn, event, table := event.tables()[0], "1-1")
    with pytest.raises(Refused, match="has a result"):
        rounds.undo_round(event.pk, table.round_id, event.by, NOW)
    give(adjourn, event, table, None)
    with pytest.raises(Refused, match="still being played"):
        event.start()
    with pytest.raises(Refused, match="could end in"):
        give(adjourn, event, table, "+-")


@pytest.fixture
def left_early(hall):
    """P1 beat P6, and went home."""
    event = hall(6, format="round-robin")
    event.play_round()
    event.do(entries.leave, "P1")
    return event


def test_a_leaver_who_is_struck_out_counts_for_nobody_but_stays_rated(left_early, client):
    event = left_early
    event.play_out()
    before = event.standings(), ratings()
    event.do(strike_out, "P1", True)
    assert event.standings() == [
        *((place, f"P{place + 1}", 5 - place) for place in range(1, 6)),
        (6, "P1", 0),
    ]
    assert (ratings(), profiles.trophies(event.members["P1"])) == (before[1], [])
    assert "struck out" in client.get("/tournaments/cup/").text
    assert sum(float(line[80:84]) for line in run("export_trf", "cup").splitlines()[-6:]) == 10
    event.do(strike_out, "P1", False)
    assert (event.standings(), ratings()) == before


def test_only_a_leaver_who_played_under_half_is_struck_out(left_early):
    event = left_early
    with pytest.raises(Refused, match="Withdraw P2 first"):
        event.do(strike_out, "P2", True)
    event.do(strike_out, "P1", True)
    with pytest.raises(Refused, match="must restore them first"):
        event.do(entries.join, "P1")
    for _round in range(2):
        event.play_round()
    event.do(entries.leave, "P2")
    event.do(entries.leave, "P5")
    with pytest.raises(Refused, match="played 3 of 5 matches, which is not under half"):
        event.do(strike_out, "P5", True)

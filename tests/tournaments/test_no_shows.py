"""A no-show wins nothing."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from sheepclub import profiles
from tournaments.models import Entry
from tournaments.queries.history import History


def trophies(event):
    found = {name: profiles.trophies(member) for name, member in event.members.items()}
    return {name: won[0]["rank"] for name, won in found.items() if won}


@pytest.fixture
def final(hall):
    event = hall(4, format="knockout", third_place=True)
    event.play_round()
    event.start()
    event.wins("P3")
    return event


def test_two_finalists_who_both_forfeit_leave_first_place_empty(final, client):
    final.score(final.table_of("P1"), "--")
    assert [each[:2] for each in final.standings()] == [(2, "P1"), (2, "P2"), (3, "P3"), (4, "P4")]
    assert trophies(final) == {"P3": 3}
    assert "Nobody takes first place" in client.get("/tournaments/cup/").text


def test_a_finalist_who_forfeits_has_no_trophy_until_that_is_corrected(final):
    final.score(final.table_of("P1"), "+-")
    assert trophies(final) == {"P1": 1, "P3": 3}
    final.wins("P1")
    assert trophies(final) == {"P1": 1, "P2": 2, "P3": 3}


@pytest.mark.parametrize("format_", ["swiss", "round-robin", "knockout"])
def test_nobody_wins_an_event_to_which_nobody_came(hall, format_):
    event = hall(2, format=format_, rounds_planned=1)
    event.start()
    event.score(event.tables()[0], "--")
    assert (event.tournament.status, trophies(event)) == ("finished", {})


def test_an_upgrade_takes_back_the_trophies_that_no_shows_were_given(final, hall):
    final.score(final.table_of("P1"), "--")
    swiss = hall(0, rounds_planned=1)
    for member in list(final.members.values())[:3]:
        swiss.enter(member)
    swiss.start()
    swiss.score(swiss.tables()[0], "+-")
    expected = list(Entry.objects.order_by("pk").values_list("final_rank"))
    for event in (final, swiss):
        for row in History(event.tournament).standings():
            Entry.objects.filter(pk=row.entry.pk).update(final_rank=row.standing.rank)
    migration = import_module("tournaments.migrations.0004_no_shows_win_nothing")
    migration.unplace_no_shows(apps, connection.schema_editor())
    assert list(Entry.objects.order_by("pk").values_list("final_rank")) == expected
    assert expected.count((None,)) == 3

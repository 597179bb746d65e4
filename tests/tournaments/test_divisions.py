"""A league's fixtures, its divisions, and its next season."""

import re

import pytest

from tests.support.events import Hall
from tests.support.visitor import tidy
from tests.tournaments.test_trf_formats import imported, round_robin
from tournaments.models import Tournament


@pytest.mark.parametrize("is_imported", [False, True])
@pytest.mark.slow
def test_the_fixtures_shown_ahead_are_those_that_are_played(hall, client, organiser, is_imported):
    if is_imported:
        event = imported(organiser, round_robin([(1, 2), (3, 4), (5, 6)]), "cup")
    else:
        (event := hall(5, format="double-round-robin")).play_round()
    shown = re.findall(r"P\d – P\d", client.get("/tournaments/cup/fixtures/").text)
    played = []
    while not event.tournament.is_over:
        event.play_round()
        played += [str(each.match) for each in event.tables()]
    assert shown == played != []


def proposed(client, path, **query):
    form = client.get(path, query).context["form"]
    return {field.name: field.value() for field in form if field.value() is not None}


def groups(name):
    divisions = Tournament.objects.filter(pyramid__name=name).order_by("division")
    return [sorted(str(entry) for entry in each.entries.all()) for each in divisions]


def run_by(organiser, tournament):
    event = Hall.__new__(Hall)
    event.by, event.pk = organiser, tournament.pk
    return event


@pytest.mark.both_databases
def test_a_league_is_split_and_its_next_season_moves_players_up_and_down(hall, client, organiser):
    league, path = (
        hall(9, name="League 1", format="round-robin"),
        "/tournaments/league-1/divisions/",
    )
    client.force_login(organiser)
    sent = proposed(client, path, count=3) | {"moves": 1}
    for _twice in range(2):
        client.post(f"{path}?count=3", sent)
    assert groups("League 1") == [["P1", "P2", "P3"], ["P4", "P5", "P6"], ["P7", "P8", "P9"]]
    assert "has not finished" in client.get(path).text
    for each in league.tournament.divisions:
        run_by(organiser, each).play_out()
    middle = tidy(client.get(league.tournament.divisions[1].get_absolute_url()))
    assert re.findall(r"(P\d)</a><abbr class=\"(\w+)", middle) == [("P4", "up"), ("P6", "down")]
    sent = proposed(client, path) | {f"member_{league.members['P9'].pk}": 0}
    for _twice in range(2):
        client.post(path, sent)
    assert groups("League 2") == [["P1", "P2", "P4"], ["P3", "P5", "P7"], ["P6", "P8"]]
    assert "started already" in client.get(path).text


def test_a_division_of_one_is_refused_and_nothing_changes(hall, client, organiser):
    league, path = hall(4, format="round-robin"), "/tournaments/cup/divisions/"
    client.force_login(organiser)
    sent = proposed(client, path) | {f"member_{league.members['P3'].pk}": 1}
    assert "Division 2 needs at least two players" in client.post(path, sent).text
    assert (len(league.statuses()), Tournament.objects.count()) == (4, 1)

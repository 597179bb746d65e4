"""A reported result counts once it is confirmed, and a disputed one waits for an organiser."""

import re

import pytest

from games.ratings.models import Result
from games.rules.errors import Refused
from tests.support.club import NOW, new_member
from tests.support.tables import WOOLY_BULLY
from tournaments.actions import arbiting, control, results
from tournaments.forms.desk import verdict_for
from tournaments.models import Report
from tournaments.queries.lists import reported_tables


class Four:
    def __init__(self, hall):
        self.event = hall(0, game=WOOLY_BULLY, table_size=4)
        for name in ("Ann", "Bob", "Cat", "Dee"):
            self.event.enter(new_member(name))
        self.event.start()
        [self.table] = self.event.tables()
        self.players = results.names_at(self.table)

    def report(self, seat, text):
        results.report(self.table.pk, verdict_for(self.table.match, text), self.players[seat], NOW)

    def scores(self):
        return [each.score for each in self.event.tables()[0].match.participants.all()]


@pytest.fixture
def four(hall):
    return Four(hall)


@pytest.fixture
def disputed(four):
    four.report(0, "12 9 7 3")
    results.dispute(four.table.pk, four.players[1], NOW)
    return four


def expect_still_disputed(four):
    assert [each.report.disputed_by for each in reported_tables()] == [four.players[1]]
    assert (four.scores(), Result.objects.count()) == ([None] * 4, 0)


@pytest.mark.both_databases
def test_a_third_player_cannot_confirm_a_disputed_result(disputed, client):
    client.force_login(disputed.players[2])
    assert "That’s right" not in client.get(disputed.table.get_absolute_url()).text
    client.post(f"/tables/{disputed.table.pk}/answer/", {"report": Report.objects.get().stamp})
    assert len(Report.objects.get().versions) == 2
    expect_still_disputed(disputed)


@pytest.mark.parametrize(("seat", "text"), [(0, "12 9 7 3"), (0, "1 2 3 4"), (1, "12 9 7 3")])
def test_no_later_report_erases_a_dispute(disputed, seat, text):
    disputed.report(seat, text)
    expect_still_disputed(disputed)


def test_the_organiser_sees_every_version_and_can_take_any(disputed, client):
    disputed.report(1, "9 12 7 3")
    disputed.report(3, "3 7 9 12")
    client.force_login(disputed.event.by)
    for path in ("/tournaments/cup/results/", disputed.table.get_absolute_url()):
        versions = client.get(path).text.partition('class="versions"')[2]
        assert re.findall(r"(\w+) reports", versions) == [
            disputed.players[seat].name for seat in (0, 1, 3)
        ]
    chosen = {"report": Report.objects.get().versions[1].stamp, "stamp": disputed.table.stamp}
    client.post(f"/tables/{disputed.table.pk}/answer/", chosen | {"accept": ""})
    assert (disputed.scores(), Report.objects.count()) == ([9, 12, 7, 3], 0)
    assert not disputed.event.by.notices.filter(kind="disputed").exists()


def test_a_player_cannot_accept_a_version_as_an_organiser_would(disputed, client):
    client.force_login(disputed.players[0])
    chosen = {"report": Report.objects.get().stamp, "stamp": disputed.table.stamp, "accept": ""}
    assert client.post(f"/tables/{disputed.table.pk}/answer/", chosen).status_code == 403
    expect_still_disputed(disputed)


def test_starting_a_table_afresh_does_not_discard_its_report(disputed):
    with pytest.raises(Refused, match="has a reported result"):
        arbiting.reseat(disputed.table.pk, False, disputed.event.by, NOW)


def test_cancelling_takes_a_dispute_off_the_desk(disputed):
    control.cancel(disputed.event.pk, disputed.event.by, NOW)
    assert (list(reported_tables()), list(disputed.event.by.notices.all())) == ([], [])


def test_a_correction_that_someone_has_overtaken_says_so_on_the_tables_page(hall, client):
    event = hall(2, rounds_planned=1)
    event.play_round()
    [table] = event.tables()
    client.force_login(event.by)
    path, sent = f"/tables/{table.pk}/result/", {"result": "0-2", "stamp": table.stamp}
    assert "Save the change" in client.post(path, sent).text
    event.score(table, "1-1")
    came_from = {"Referer": f"http://testserver{path}"}
    answer = client.post(path, sent | {"confirmed": ""}, headers=came_from, follow=True)
    assert (answer.status_code, answer.request["PATH_INFO"]) == (200, table.get_absolute_url())
    assert "has just changed, and stands as P1 1, P2 1" in answer.text
    assert "only answers a button" in client.get(path).text

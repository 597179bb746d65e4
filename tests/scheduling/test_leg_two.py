"""A second leg with a time of its own is named, and is never dropped in silence."""

import pytest
import time_machine

from games.notices.actions import mailing
from games.play.actions import proposals, waiting_room
from games.play.actions.appeals import appeal
from games.play.messages import state_messages
from games.rules.errors import Refused
from tests.scheduling.test_calendars import events, new_feed
from tests.support.bookings import AT, DAY, HOUR, agree, booked, come, start, sweep, told
from tests.support.club import NOW, play_leg
from tests.support.events import Hall
from tests.support.notices import said_to


@pytest.fixture(autouse=True)
def _at_a_known_time():
    with time_machine.travel(NOW, tick=False):
        yield


def test_every_notice_of_one_leg_names_it(ann, bob):
    match = booked(ann, bob)
    proposals.set_time(match.pk, 1, AT + HOUR, NOW)
    assert said_to(bob)[-1].startswith("Your match against Ann has been moved")
    bob.notices.all().delete()
    proposals.set_time(match.pk, 2, AT + DAY, NOW)
    offered = proposals.propose(match.pk, bob.pk, 2, AT + 2 * DAY, "", NOW)
    proposals.decline(offered.pk, ann.pk, NOW)
    proposals.propose(match.pk, ann.pk, 2, AT + 3 * DAY, "", NOW)
    proposals.set_time(match.pk, 1, AT, NOW)
    sweep(AT - DAY)
    assert [text[:7] for text in said_to(bob)] == [*["Leg two"] * 3, *["Leg one"] * 2]


def test_the_mail_and_the_organisers_form_name_the_leg(client, organiser, ann, bob, inbox):
    ann.email = "ann@example.org"
    ann.save()
    match = booked(ann, bob)
    client.force_login(organiser)
    path = f"/matches/{match.pk}/legs/2/time/"
    assert "Set the time of leg two" in client.get(path).text
    client.post(path, {"at": f"{AT + DAY:%Y-%m-%dT%H:%M}"})
    mailing.sweep(NOW)
    assert "Leg two against Bob has been moved" in inbox()[-1]["subject"]


@pytest.mark.parametrize(("days_later", "status"), [(1, "CANCELLED"), (9, "CONFIRMED")])
def test_an_outage_over_leg_one_keeps_leg_twos_time_or_cancels_it(
    client, ann, bob, days_later, status
):
    match, feed = booked(ann, bob), new_feed(client, ann)
    agree(match, second := AT + days_later * DAY, leg=2)
    before = events(client, feed)[1]
    sweep(AT + 12 * HOUR)
    [after] = [each for each in events(client, feed) if each["uid"] == before["uid"]]
    assert (after.start, after["status"]) == (second, status)
    assert after["sequence"] > before["sequence"]
    assert ("second-follows" in told(ann)) == (status == "CANCELLED")


def test_the_winner_of_a_concession_is_told_so_and_has_nothing_to_appeal(
    client, organiser, ann, bob
):
    league = Hall(organiser, 0, venue="online", window_days=7)
    for member in (ann, bob):
        league.enter(member)
    league.start()
    waiting_room.give_up((match := league.tables()[0].match).pk, bob.pk, NOW)
    assert said_to(ann)[-1] == "Bob has conceded, so you win by forfeit"
    for member in (ann, bob):
        client.force_login(member)
        assert ("play it after all" in client.get(match.times_url).text) == (member == bob)
    with pytest.raises(Refused, match="nothing to appeal"):
        appeal(match.pk, ann, "Let us play", NOW)


def test_a_missed_second_leg_is_not_a_loss_on_time(ann, bob):
    match = booked(ann, bob)
    agree(match, AT + DAY, leg=2)
    start(match, AT, ann, bob)
    play_leg(match, ann, AT)
    sweep(AT + DAY)
    come(match, AT + DAY, bob)
    sweep(AT + DAY + HOUR / 6)
    match.refresh_from_db()
    legs = state_messages(match, AT + DAY + HOUR)[0]["legs"]
    assert [each["missed"] for each in legs] == [False, True]

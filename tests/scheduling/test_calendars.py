import pytest
import time_machine
from icalendar import Calendar

from games.notices.actions import news
from games.notices.models import NewsItem
from games.play.actions import waiting_room
from games.play.models import Booking
from games.players.models import Club
from tests.support.bookings import AT, DAY, agree, booked
from tests.support.club import NOW
from tests.support.events import Hall


@pytest.fixture(autouse=True)
def _at_a_known_time():
    with time_machine.travel(NOW, tick=False):
        yield


def events(client, path):
    return Calendar.from_ical(client.get(path).content).walk("VEVENT")


def new_feed(client, member):
    client.force_login(member)
    client.post("/account/feed/new/")
    member.refresh_from_db()
    client.logout()
    return f"/calendars/{member.preferences.feed_token}.ics"


def test_a_rescheduled_match_moves_its_event(client, ann, bob, cat):
    match, path = booked(ann, bob), new_feed(client, ann)
    booked(bob, cat)
    [before] = events(client, path)
    agree(match, AT + DAY)
    [moved] = events(client, path)
    assert (before.start, moved.start, moved["uid"]) == (AT, AT + DAY, before["uid"])
    waiting_room.give_up(match.pk, ann.pk, NOW)
    [off] = events(client, path)
    assert before["sequence"] < moved["sequence"] < off["sequence"]
    assert (moved["status"], off["status"]) == ("CONFIRMED", "CANCELLED")


def test_a_feed_can_be_revoked_and_is_the_only_one_of_a_private_club(client, ann):
    Club.objects.update(is_private=True)
    old, new = new_feed(client, ann), new_feed(client, ann)
    assert [client.get(path).status_code for path in (old, new, "/calendar.ics")] == [404, 200, 302]
    client.force_login(ann)
    client.post("/account/feed/revoke/")
    assert client.get(new).status_code == 404


def test_the_public_feed_has_fixtures_and_events_but_no_friendlies(client, organiser, ann, bob):
    booked(ann, bob)
    hall = Hall(organiser, 4, window_days=7)
    hall.start()
    agree(hall.tables()[0].match, AT)
    text = "Bring; a, cake\nEND:VEVENT\nBEGIN:VEVENT\x07"
    news.post(NewsItem(title="Fête", text=text, happens_at=AT + DAY), organiser, NOW)
    fixture, party = events(client, "/calendar.ics")
    assert fixture["summary"] == f"{hall.tables()[0].match} (Cup)"
    assert (party["summary"], party["description"]) == ("Fête", text[:-1])


def test_with_no_known_address_links_lead_to_the_host_that_was_asked(client, ann, bob):
    booked(ann, bob)
    [event] = events(client, new_feed(client, ann))
    assert event["url"] == f"http://testserver{Booking.objects.get().get_absolute_url()}"

"""Usual weeks, suggestions, offers of several times, and answers by link."""

import re
from datetime import date

import pytest
import time_machine
from django.test import Client

from games.notices.links import answer_path
from games.play.actions import proposals
from games.play.models import Availability, Booking, Proposal
from games.play.silence import unarranged
from games.players.models import Club, Member
from games.rules.errors import Refused
from sheepclub.membership import standing
from tests.support.bookings import AT, DAY, HOUR, agree, booked, league, paint, sweep, told
from tests.support.club import NOW
from tests.support.notices import signed_in
from tests.support.visitor import tidy
from tests.support.world import stored

TIMES = [AT, AT + DAY, AT + 2 * DAY]


@pytest.fixture(autouse=True)
def _on_a_saturday_evening():
    with time_machine.travel(NOW, tick=False):
        yield


@pytest.fixture
def match(organiser, ann, bob):
    return league(organiser, ann, bob).tables()[0].match


def suggested(member, match):
    return re.findall(r'name="at" value="2026-(.{11})', signed_in(member).get(match.times_url).text)


def test_a_week_is_painted_with_days_away_and_a_range(ann):
    sent = {"hours": [18, 19], "away": ["2026-03-01", "2026-03-16"], "away_from": "2026-08-01"}
    client = signed_in(ann)
    client.post("/account/week/", sent | {"away_to": "2026-08-02"})
    week = Availability.objects.get()
    assert (week.hours, week.days_away) == ([18, 19], ["2026-03-16", "2026-08-01", "2026-08-02"])
    assert len(re.findall(r" checked>", tidy(client.get("/account/week/")))) == 5
    refused = client.post("/account/week/", sent | {"away_to": "2026-07-01", "hours": [1, 2, 3]})
    assert "The last day must come after the first" in refused.text
    assert len(re.findall(r'name="hours"[^>]* checked>', tidy(refused))) == 3
    assert Availability.objects.get().hours == [18, 19]


def test_a_pairing_has_the_same_three_times_for_both_and_nobody_else(organiser, ann, bob, cat):
    paint(ann, [0, 1, 2, 3], 18, 21, away=[date(2026, 3, 16)])
    paint(bob, range(7), 20, 23)
    match = league(organiser, ann, bob).tables()[0].match
    evenings = ["03-17T20:00", "03-18T20:00", "03-19T20:00"]
    assert suggested(ann, match) == suggested(bob, match) == evenings
    assert suggested(cat, match) == []
    booked(ann, cat, at=AT + HOUR)
    assert suggested(bob, match) == evenings[1:]


def test_the_fallback_is_in_the_overlap_and_the_deadline_before_it(organiser, ann, bob):
    for member in (ann, bob):
        paint(member, [2], 9, 11)
    booking = league(organiser, ann, bob).tables()[0].match.bookings.get()
    assert (f"{booking.at:%a %H:%M}", f"{booking.agree_by:%a %H:%M}") == ("Wed 10:00", "Tue 10:00")
    assert booking.due_at == booking.agree_by


def test_a_week_painted_later_moves_the_fallback_but_not_the_deadline(match, ann):
    before = match.bookings.get()
    paint(ann, range(7), 21, 23)
    after = match.bookings.get()
    assert (before.at.hour, after.at.hour, after.at.date()) == (19, 21, before.at.date())
    assert (after.agree_by, after.sequence) == (before.agree_by, before.sequence + 1)
    agree(match, AT)
    paint(ann, range(7), 18, 20)
    assert match.bookings.get().at == AT


def test_the_page_leads_with_the_offer_and_one_deadline(match, ann, bob):
    proposals.offer(match.pk, ann.pk, 1, TIMES, "Any of these", NOW)
    page = signed_in(bob).get(match.times_url).text.partition("<main")[2]
    unfolded = re.sub(r"<details.*?</details>", "", page, flags=re.S)
    assert re.findall(r"\w{3} (\d+) Mar", unfolded) == ["17", "18", "19", "19"]
    assert unfolded.index("Any of these") < unfolded.index("Agree by")
    assert "leg2-at" in page
    assert "leg2-at" not in unfolded


def test_accepting_one_of_several_times_settles_it(match, ann, bob):
    for _press in range(2):
        made = proposals.offer(match.pk, ann.pk, 1, TIMES, "", NOW)
    assert (Proposal.objects.count(), told(bob)) == (3, ["paired-to-arrange", "offered"])
    proposals.accept(made[1].pk, bob.pk, NOW)
    assert [each.status for each in Proposal.objects.all()] == ["lapsed", "agreed", "lapsed"]
    assert match.bookings.get().at == TIMES[1]
    with pytest.raises(Refused, match="no longer on offer"):
        proposals.accept(made[0].pk, bob.pk, NOW)


def test_two_who_offer_the_same_times_at_once_have_agreed(match, ann, bob):
    for member in (ann, bob):
        proposals.offer(match.pk, member.pk, 1, TIMES, "", NOW)
    assert Booking.objects.values_list("at", "is_agreed").get() == (AT, True)


def test_at_a_table_a_time_needs_everyone(organiser, ann, bob, cat):
    hall = league(organiser, ann, bob, cat, game="wooly-bully", format="swiss", table_size=3)
    match = hall.tables()[0].match
    made = proposals.offer(match.pk, ann.pk, 1, TIMES, "", NOW)
    for member, choice in ((bob, 0), (cat, 1)):
        proposals.accept(made[choice].pk, member.pk, NOW)
    assert not match.bookings.get().is_agreed
    assert [str(each) for each in unarranged(NOW)[0].owing] == ["Cat"]
    proposals.accept(made[1].pk, bob.pk, NOW)
    assert match.bookings.get().at == TIMES[1]


@pytest.mark.parametrize(
    ("times", "cause"),
    [([AT + HOUR * n for n in range(7)], "at most 6"), ([AT, AT + 30 * DAY], "must start by")],
)
def test_an_offer_with_one_bad_time_stores_none(match, ann, times, cause):
    with pytest.raises(Refused, match=cause):
        proposals.offer(match.pk, ann.pk, 1, times, "", NOW)
    assert not Proposal.objects.exists()


def test_a_link_changes_nothing_until_pressed_and_answers_only_its_offer(match, ann, bob, client):
    Club.objects.update(is_private=True)
    Member.objects.filter(pk=bob.pk).update(time_zone="Asia/Tokyo")
    first = proposals.offer(match.pk, ann.pk, 1, TIMES[:2], "", NOW)
    link = bob.notices.get(kind="offered").link
    other = proposals.propose(match.pk, ann.pk, 1, TIMES[2], "", NOW)
    before = stored()
    assert "Wed 18 Mar, 04:00 Tokyo time" in client.get(link).text
    assert "no longer on offer" in client.post(link, {"time": other.pk}).text
    assert Client(enforce_csrf_checks=True).post(link, {"time": first[0].pk}).status_code == 403
    assert stored() == before
    assert client.get(match.times_url).status_code == 302
    for _press in range(2):
        assert ">agreed<" in client.post(link, {"time": first[1].pk}, follow=True).text
    assert (match.bookings.get().at, told(ann).count("agreed")) == (TIMES[1], 1)
    assert "has been agreed" in client.post(link, {"time": "none"}).text


def test_a_link_declines_all_its_times_with_one_notice(match, ann, bob, client):
    proposals.offer(match.pk, ann.pk, 1, TIMES, "", NOW)
    link = bob.notices.get(kind="offered").link
    for _press in range(2):
        assert "This offer is closed" in client.post(link, {"time": "none"}, follow=True).text
    assert {each.status for each in Proposal.objects.all()} == {"declined"}
    assert told(ann) == ["paired-to-arrange", "declined-all"]


def test_a_link_that_is_altered_or_not_a_players_finds_nothing(
    match, organiser, ann, bob, cat, client
):
    pk = proposals.propose(match.pk, ann.pk, 1, AT, "", NOW).pk
    link = answer_path(bob.pk, pk)
    assert client.get(link).status_code == 200
    wrong = [link.replace(f"/{bob.pk}.", f"/{ann.pk}."), answer_path(cat.pk, pk), "/answer/é/"]
    assert [client.get(each).status_code for each in wrong] == [404] * 3
    standing.suspend(bob, organiser, NOW)
    assert client.get(link).status_code == 404


def test_a_time_that_its_offerer_has_since_taken_cannot_be_accepted(
    match, organiser, ann, bob, cat, client
):
    other = league(organiser, ann, cat).tables()[0].match
    here, there = (proposals.offer(each.pk, ann.pk, 1, TIMES, "", NOW) for each in (match, other))
    proposals.accept(there[0].pk, cat.pk, NOW)
    for page in (signed_in(bob).get(match.times_url), client.get(answer_path(bob.pk, here[0].pk))):
        assert (page.text.count("no longer free"), tidy(page).count(">Accept<")) == (1, 2)
    with pytest.raises(Refused, match="taken for another match"):
        proposals.accept(here[0].pk, bob.pk, NOW)
    proposals.offer(match.pk, bob.pk, 1, TIMES, "", NOW)
    assert match.bookings.get().at == TIMES[1]


def test_the_fallback_gives_way_to_a_match_that_was_agreed_meanwhile(match, ann, cat):
    before = match.bookings.get()
    booked(ann, cat, at=before.at)
    sweep(before.agree_by)
    after = match.bookings.get()
    assert (after.stage, abs(after.at - before.at)) == ("fixed", HOUR)


def test_times_that_were_declined_are_not_suggested_again(match, ann, bob):
    first = suggested(ann, match)
    signed_in(ann).post(
        f"/matches/{match.pk}/legs/1/offer/", {"at": [f"2026-{each}Z" for each in first]}
    )
    proposals.decline_offer(Proposal.objects.first().pk, bob.pk, NOW)
    assert len({*first, *suggested(bob, match)}) == 6

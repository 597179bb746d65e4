"""Reminders for the silent, the desk's list, and what follows silence and missed matches."""

import pytest
import time_machine

from games.chat.actions import unread, writing
from games.play.actions import chasing, proposals, waiting_room
from games.play.silence import unarranged
from games.players.models import Member
from games.players.times import is_at_night
from games.rules.errors import Refused
from tests.support.bookings import AT, DAY, HOUR, league, sweep, told
from tests.support.club import NOW, new_member
from tests.support.notices import signed_in
from tournaments.actions import arbiting
from tournaments.queries.misses import missing_repeatedly

LATE = NOW + 6 * DAY


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(NOW, tick=False) as clock:
        yield clock


@pytest.fixture
def hall(organiser, ann, bob):
    return league(organiser, ann, bob, format="double-round-robin")


@pytest.fixture
def table(hall):
    return hall.tables()[0]


def test_only_whoever_owes_an_answer_is_reminded_once_a_step_and_by_day(table, ann, bob):
    offer, seen = proposals.propose(table.match_id, ann.pk, 1, LATE, "", NOW), {}
    deadline = table.match.bookings.get().agree_by
    for hour in range(0, int((deadline - NOW) / HOUR), 3):
        sweep(NOW + hour * HOUR)
        seen |= {each.pk: each for each in bob.notices.filter(kind__in=["chased", "last-call"])}
    assert [(e.kind, e.offer_id) for e in seen.values()] == [
        ("chased", offer.pk),
        ("last-call", offer.pk),
    ]
    assert not any(is_at_night(each.created_at, "UTC") for each in seen.values())
    assert told(ann) == ["paired-to-arrange"]
    proposals.accept(offer.pk, bob.pk, deadline)
    assert told(bob) == ["paired-to-arrange", "proposed", "agreed"]


def test_after_the_site_was_off_only_the_latest_reminder_goes(table, ann, bob):
    sweep(table.match.bookings.get().agree_by - HOUR)
    assert told(ann) == told(bob) == ["paired-to-arrange", "last-call"]


def test_the_desk_lists_who_owes_and_reminds_them_once(table, organiser, ann, bob):
    desk = signed_in(organiser)
    assert "Offer owed by Ann, Bob, since Sat 14 Mar, 19:00" in desk.get("/desk/").text
    proposals.propose(table.match_id, ann.pk, 1, LATE, "", NOW + HOUR)
    page = desk.get("/desk/").text
    assert "Answer owed by Bob, since Sat 14 Mar, 20:00" in page
    assert "Award to Ann" not in page
    assert [chasing.remind_all(organiser, NOW + 2 * HOUR) for _press in range(2)] == [1, 0]
    assert (told(ann)[1:], told(bob)[2:]) == ([], ["chased"])
    assert "Award to Ann" in desk.get("/desk/").text
    proposals.set_time(table.match_id, 1, AT, NOW)
    assert "Matches with no time" not in desk.get("/desk/").text


def test_unanswered_offers_are_shown_and_awarded_and_can_be_overturned(table, organiser, ann, bob):
    proposals.propose(table.match_id, ann.pk, 1, AT, "", NOW)
    with pytest.raises(Refused, match="silent side"):
        arbiting.award_unanswered(table.pk, organiser, NOW)
    sweep(deadline := table.match.bookings.get().agree_by)
    assert told(organiser) == ["unanswered"]
    desk = signed_in(organiser)
    assert "Ann has made offers, and Bob has never answered." in desk.get("/desk/").text
    arbiting.award_unanswered(table.pk, organiser, deadline)
    assert {str(each): each.forfeited for each in table.match.read_players()} == {
        "Ann": False,
        "Bob": True,
    }
    assert (told(organiser), told(ann)[-1], told(bob)[-1]) == ([], "walkover", "never-answered")
    with pytest.raises(Refused, match="silent side"):
        arbiting.award_unanswered(table.pk, organiser, deadline)
    arbiting.overturn(table.pk, organiser, deadline)
    [again] = unarranged(deadline)
    assert (len(again.owing), again.lone_offerer) == (2, None)
    assert again.booking.chase_at > deadline


@pytest.mark.parametrize("way", ["declines", "writes"])
def test_one_who_has_said_anything_is_not_silent(table, organiser, ann, bob, way):
    offer = proposals.propose(table.match_id, ann.pk, 1, AT, "", NOW)
    if way == "declines":
        proposals.decline(offer.pk, bob.pk, NOW)
    else:
        writing.say(table.match_id, bob.pk, "k", NOW, phrase="sorry")
        unread.sweep(NOW + HOUR)
    sweep(deadline := table.match.bookings.get().agree_by)
    assert (told(organiser), unarranged(deadline)) == ([], [])


def miss(hall, bob):
    """Bob's latest match. The organiser enters the other's result."""
    table = hall.table_of("Bob")
    for other in set(hall.tables()) - {table}:
        hall.score(other, "1-1")
    at = table.match.bookings.get().at
    sweep(at)
    [comer] = {each.member_id for each in table.match.read_players()} - {bob.pk}
    waiting_room.arrive(table.match_id, comer, at)
    sweep(at + HOUR)


@pytest.mark.parametrize(("pauses", "status"), [(False, "playing"), (True, "missing")])
@pytest.mark.slow
def test_two_misses_in_a_row_are_flagged_until_one_is_overturned(
    organiser, ann, bob, cat, pauses, status
):
    hall = league(organiser, ann, bob, cat, new_member("Dee"), pauses_after_misses=pauses)
    miss(hall, bob)
    assert missing_repeatedly() == []
    hall.start()
    miss(hall, bob)
    assert (list(map(str, missing_repeatedly())), hall.statuses()["Bob"]) == (["Bob"], status)
    assert (told(organiser), "set-aside" in told(bob)) == (["missed-twice"], pauses)
    assert "Missed two matches in a row" in signed_in(organiser).get("/desk/").text
    arbiting.overturn(hall.table_of("Bob").pk, organiser, NOW + 20 * DAY)
    assert (missing_repeatedly(), hall.statuses()["Bob"], told(organiser)) == ([], "playing", [])


def test_a_concession_is_no_miss(organiser, ann, bob, cat):
    hall = league(organiser, ann, bob, cat, organiser)
    for number in (1, 2):
        waiting_room.give_up(hall.table_of("Bob", number).match_id, bob.pk, NOW)
        hall.start()
    sweep(NOW)
    assert missing_repeatedly() == []


def test_a_concession_after_coming_back_pauses_nobody_again(organiser, ann, bob, cat):
    hall = league(
        organiser,
        ann,
        bob,
        cat,
        new_member("Dee"),
        pauses_after_misses=True,
        format="double-round-robin",
    )
    miss(hall, bob)
    hall.start()
    miss(hall, bob)
    hall.enter(bob)
    hall.start()
    waiting_room.give_up(hall.table_of("Bob").match_id, bob.pk, NOW + 20 * DAY)
    sweep(NOW)
    assert hall.statuses()["Bob"] == "playing"


@pytest.mark.parametrize("why", ["reminded before it", "only to play now", "no login"])
def test_nobody_is_ruled_against_who_had_no_chance_to_answer(table, organiser, ann, bob, why):
    if why == "no login":
        Member.objects.filter(pk=bob.pk).update(login=None)
    proposals.propose(table.match_id, ann.pk, 1, None if "now" in why else AT, "", NOW + HOUR)
    chasing.remind_all(organiser, NOW if "before" in why else NOW + 2 * HOUR)
    with pytest.raises(Refused, match="silent side"):
        arbiting.award_unanswered(table.pk, organiser, NOW + 2 * HOUR)

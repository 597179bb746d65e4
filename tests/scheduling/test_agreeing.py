import pytest

from games.play.actions import challenges, proposals, waiting_room
from games.play.engagements import engagements
from games.play.models import Challenge
from games.play.queries import matches_in_play
from games.rules.errors import Refused
from tests.support.bookings import AT, DAY, HOUR, agree, booked, offer, start, sweep, told
from tests.support.club import NOW, after, new_match, play_leg


def test_accepting_a_challenge_for_later_books_it_and_starts_nothing(ann, bob):
    match = booked(ann, bob)
    booking = match.bookings.get()
    assert (booking.stage, booking.at, booking.is_agreed) == ("fixed", AT, True)
    assert not match.games.exists()
    assert not matches_in_play()
    assert told(ann) == told(bob) == ["agreed"]
    assert not engagements(ann, NOW)[0].needs_me


def test_a_counter_declines_the_offer_and_needs_the_other_side(ann, bob):
    match = challenges.accept(offer(ann, bob, note="Tea first").pk, bob, NOW, wants_other_time=True)
    assert [engagements(each, NOW)[0].owes_answer for each in (ann, bob)] == [False, True]
    counter = proposals.propose(match.pk, bob.pk, 1, AT + DAY, "Away then", NOW)
    booking = match.bookings.get()
    assert [each.status for each in booking.proposals.all()] == ["declined", "open"]
    proposals.accept(counter.pk, bob.pk, NOW)
    assert match.bookings.get().stage == "arranging"
    for _double_click in range(2):
        proposals.accept(counter.pk, ann.pk, NOW)
    assert match.bookings.get().at == AT + DAY
    assert told(ann) == ["to-arrange", "proposed", "agreed"]


def test_the_old_time_stands_until_a_new_one_is_accepted(ann, bob):
    match = booked(ann, bob)
    refused = proposals.propose(match.pk, ann.pk, 1, AT + HOUR, "", NOW)
    proposals.decline(refused.pk, bob.pk, NOW)
    with pytest.raises(Refused, match="no longer on offer"):
        proposals.accept(refused.pk, bob.pk, NOW)
    assert match.bookings.get().at == AT
    agree(match, AT + DAY)
    sweep(AT + HOUR, match)
    assert (match.status, match.bookings.get().stage) == ("playing", "fixed")


def test_a_table_needs_everyone_to_accept(ann, bob, cat):
    match = booked(ann, bob, cat, game="wooly-bully")
    proposal = proposals.propose(match.pk, cat.pk, 1, AT + DAY, "", NOW)
    proposals.accept(proposal.pk, ann.pk, NOW)
    assert match.bookings.get().at == AT
    # Proposing the same time is accepting it.
    proposals.propose(match.pk, bob.pk, 1, AT + DAY, "", NOW)
    assert match.bookings.get().at == AT + DAY


@pytest.mark.parametrize(
    ("leg", "at", "cause"),
    [
        (1, NOW - HOUR, "has passed"),
        (1, NOW + 400 * DAY, "more than a year"),
        (2, AT - HOUR, "after leg one"),
        (3, AT, "cannot be changed"),
        (2, None, "cannot start just now"),
    ],
)
def test_an_impossible_time_is_refused(ann, bob, leg, at, cause):
    match = booked(ann, bob)
    with pytest.raises(Refused, match=cause):
        proposals.propose(match.pk, ann.pk, leg, at, "", NOW)
    assert match.bookings.count() == 1


def test_only_its_players_arrange_a_match(ann, bob, cat):
    match = booked(ann, bob)
    proposal = proposals.propose(match.pk, ann.pk, 1, AT + DAY, "", NOW)
    for action in (proposals.accept, proposals.decline):
        with pytest.raises(Refused, match="no seat"):
            action(proposal.pk, cat.pk, NOW)
    with pytest.raises(Refused, match="cannot be changed"):
        proposals.propose(new_match(ann, bob, official=True).pk, ann.pk, 2, AT, "", NOW)


def test_those_who_never_agree_get_the_fallback_or_no_match(ann, bob, cat):
    kept = challenges.accept(offer(ann, bob, fallback_at=AT + DAY).pk, bob, NOW, True)
    dropped = challenges.accept(offer(ann, cat).pk, cat, NOW, True)
    sweep(AT)
    booking = kept.bookings.get()
    assert (booking.stage, booking.at, booking.is_agreed) == ("fixed", AT + DAY, False)
    assert told(bob)[-1] == "fell-back"
    sweep(NOW + 7 * DAY, dropped)
    assert (dropped.status, told(cat)[-1]) == ("aborted", "called-off")


def test_a_challenge_for_later_outlasts_a_live_game_but_not_its_own_time(ann, bob, cat):
    offer(ann, bob)
    challenges.accept(offer(ann, cat, at=None).pk, cat, NOW)
    sweep(AT - HOUR)
    assert Challenge.objects.count() == 1
    assert told(bob) == ["challenged-for"]
    sweep(AT)
    assert not Challenge.objects.exists()
    assert told(bob) == []


def test_both_can_agree_to_play_now_but_the_offer_does_not_linger(ann, bob):
    match = booked(ann, bob)
    stale = proposals.propose(match.pk, ann.pk, 1, None, "", NOW)
    with pytest.raises(Refused, match="no longer on offer"):
        proposals.accept(stale.pk, bob.pk, NOW + HOUR)
    agree(match, None, now=NOW + HOUR)
    assert match.games.get().started_at == NOW + HOUR


def test_leg_two_of_a_live_friendly_can_be_given_its_own_time(ann, bob):
    match = new_match(ann, bob)
    play_leg(match, ann)
    for seconds in (5, 200):
        proposals.ask_for_a_moment(match.pk, bob.pk, after(seconds))
    sweep(after(299), match)
    assert (match.leg, match.next_leg_at) == (1, after(300))
    agree(match, AT, leg=2, now=after(299))
    sweep(after(400), match)
    assert match.leg == 1
    start(match, AT, ann, bob)
    assert match.leg == 2


def test_moving_leg_one_past_leg_two_lets_the_second_follow_it(ann, bob):
    match = booked(ann, bob)
    agree(match, AT + DAY, leg=2)
    agree(match, AT + 2 * DAY)
    assert match.bookings.get(leg=2).at is None


def test_a_friendly_can_be_called_off(ann, bob):
    match = booked(ann, bob)
    waiting_room.give_up(match.pk, bob.pk, NOW)
    sweep(AT - DAY, match)
    assert (match.status, told(ann)) == ("aborted", ["agreed", "called-off"])


def test_an_offer_to_play_now_that_is_accepted_late_goes_back_to_its_maker(ann, bob):
    match = booked(ann, bob)
    offered = proposals.propose(match.pk, ann.pk, 1, None, "", NOW)
    proposals.accept(offered.pk, bob.pk, after(540))
    assert (match.games.count(), told(ann)[-1]) == (0, "proposed-now")
    proposals.accept(offered.pk, ann.pk, after(560))
    assert match.games.count() == 1

from datetime import timedelta

import pytest

from games.play.actions import challenges, deadlines
from games.play.models import Challenge, Match
from games.players.models import Club, Member
from games.rules.errors import Refused
from tests.support.club import GAME, NOW, new_match, play_leg


def offer(host, *invited, now=NOW, **terms):
    return challenges.challenge(Challenge(game=GAME, **terms), host, invited, now)


def test_the_first_to_accept_an_open_challenge_gets_it(ann, bob, cat):
    posted = offer(ann, variant="one-step")
    match = challenges.accept(posted.pk, bob, NOW)
    assert match.variant == "one-step"
    assert {each.member for each in match.participants.all()} == {ann, bob}
    with pytest.raises(Refused, match="taken or withdrawn"):
        challenges.accept(posted.pk, cat, NOW)


def test_a_direct_challenge_is_only_for_its_guest(ann, bob, cat):
    direct = offer(ann, bob)
    with pytest.raises(Refused, match="someone else"):
        challenges.accept(direct.pk, cat, NOW)
    with pytest.raises(Refused, match="someone else"):
        challenges.withdraw(direct.pk, cat)
    with pytest.raises(Refused, match="your own"):
        challenges.accept(direct.pk, ann, NOW)
    challenges.withdraw(direct.pk, bob)
    assert not Challenge.objects.exists()


def test_a_double_click_posts_one_challenge(ann):
    assert offer(ann) == offer(ann)


def test_starting_a_live_match_withdraws_the_players_other_live_challenges(ann, bob, cat):
    offer(ann, cat)
    slow = offer(ann, cat, pace="days", base_time=timedelta(days=1))
    challenges.accept(offer(ann, bob).pk, bob, NOW)
    assert list(Challenge.objects.all()) == [slow]


def test_nobody_is_pulled_into_a_second_live_game(ann, bob, cat):
    posted = offer(ann)
    new_match(ann, cat, official=True)
    with pytest.raises(Refused, match="Ann is in the middle"):
        challenges.accept(posted.pk, bob, NOW)


def test_old_challenges_expire(ann):
    offer(ann)
    deadlines.sweep(NOW + challenges.LIVE_CHALLENGE_LIFE)
    assert not Challenge.objects.exists()


def test_a_member_waiting_for_approval_cannot_play(ann, bob):
    bob.status = Member.Status.PENDING
    with pytest.raises(Refused, match="approved"):
        challenges.accept(offer(ann).pk, bob, NOW)


def test_a_pair_plays_five_rated_matches_in_one_of_the_clubs_days(ann, bob, cat):
    Club.objects.update(time_zone="Asia/Dubai")
    for official in (True, False, False, False, False, False):
        offer(ann, bob)
        match = new_match(ann, bob, official=official)
        play_leg(match, ann)
        play_leg(match, bob)
    with pytest.raises(Refused, match="5 rated matches in a day"):
        offer(bob, ann)
    with pytest.raises(Refused, match="5 rated matches in a day"):
        challenges.accept(offer(ann).pk, bob, NOW)
    assert offer(bob, ann, rated=False)
    assert offer(bob, cat)
    midnight_in_dubai = NOW + timedelta(hours=1)
    assert offer(bob, ann, now=midnight_in_dubai)


@pytest.mark.both_databases
def test_two_presses_of_play_again_make_one_match(ann, bob):
    match = new_match(ann, bob)
    play_leg(match, ann)
    play_leg(match, ann)
    assert challenges.play_again(match, ann, NOW) is None
    assert challenges.play_again(match, bob, NOW).terms() == match.terms()
    assert Match.objects.count() == 2


def test_nor_out_of_the_short_pause_between_legs(ann, bob, cat):
    posted = offer(ann)
    play_leg(new_match(ann, cat, official=True), ann)
    with pytest.raises(Refused, match="Ann is in the middle"):
        challenges.accept(posted.pk, bob, NOW)

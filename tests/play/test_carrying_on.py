"""A game is still one's own after signing up, and the next one is as one asked for it."""

from datetime import timedelta

import pytest

from games.play.actions import challenges, deadlines, moves
from games.play.models import Challenge, Match
from games.players.actions.roster import approve
from games.players.models import Club, Member
from tests.support.club import GAME, NOW, PASSWORD, new_member
from tests.support.tables import WOOLY_BULLY, new_table


@pytest.mark.parametrize("joining", ["open", "approval"])
def test_a_visitor_who_signs_up_keeps_their_game_against_a_bot(client, organiser, joining):
    Club.objects.update(joining=joining)
    board = client.post("/computer/", {"game": GAME, "bot": "beginner", "seat": 2}).url
    client.post("/sign-up/", {"name": "Eve", "password": PASSWORD})
    assert client.get(board).context["position"] == 2
    approve(eve := Member.objects.get(name="Eve"), organiser)
    assert client.get(board).context["position"] == 2
    assert Match.objects.get().participants.get(position=2).member == eve


def teams(match):
    seated = [each.member.name for each in match.participants.all()]
    return {frozenset(seated[0::2]), frozenset(seated[1::2])}


@pytest.mark.parametrize("asker", range(4))
def test_partners_who_play_again_keep_their_teams(ann, bob, cat, asker):
    four = [ann, bob, cat, new_member("Dee")]
    first = new_table(*four, variant="partners")
    moves.abort(first.pk, ann.pk, NOW)
    again = [challenges.play_again(first, four[asker - turn], NOW) for turn in range(4)][-1]
    assert teams(again) == teams(first)


def lone_wolf(**terms):
    return Challenge(game=WOOLY_BULLY, variant="lone-wolf", **terms)


def test_lone_wolf_is_offered_with_no_clock(client, ann):
    client.force_login(ann)
    form = client.get("/challenges/new/", {"game": f"{WOOLY_BULLY}/lone-wolf"}).context["form"]
    assert form["pace"].value() == "untimed"


def test_lone_wolf_on_a_clock_keeps_nobody_from_another_game(ann, bob):
    challenges.play_alone(lone_wolf(), ann, NOW)
    offer = challenges.challenge(Challenge(game=GAME), bob, [ann], NOW)
    assert challenges.accept(offer.pk, ann, NOW).players == 2


def test_a_later_choice_of_no_clock_takes_the_clock_off(ann):
    first = challenges.play_alone(lone_wolf(), ann, NOW)
    untimed = lone_wolf(pace="untimed", base_time=timedelta(), increment=timedelta())
    assert challenges.play_alone(untimed, ann, NOW) == first
    deadlines.sweep(NOW + timedelta(hours=5))
    first.refresh_from_db()
    assert (first.pace, first.status, first.games.get().deadline) == ("untimed", "playing", None)

import json
from datetime import timedelta
from random import Random

import pytest
from django.test import Client
from django.utils import timezone

from games.bots.catalogue import BOTS
from games.play.actions import bot_turns, challenges, moves, practice
from games.play.models import Challenge, Match
from games.players.actions.stand_ins import bot_members
from games.players.limits import PRACTICE_GAMES
from games.players.models import Member
from games.ratings.models import Result
from games.rules.errors import Refused
from tests.support.bookings import sweep
from tests.support.club import GAME, NOW, after, current_game, new_match, play
from tests.support.commands import run
from tests.support.events import Hall
from tournaments.actions import entries


def here(key, sight):
    return BOTS[key].choose(sight, Random(1))


def practise(member, game=GAME, bot="perfect", seat=2):
    return practice.play_computer(Match(game=game, pace="untimed"), member, [bot], seat, NOW)


@pytest.mark.both_databases
def test_a_bot_answers_after_a_pause_and_once_from_its_own_process(ann):
    match = practise(ann)
    play(match, "@e5")
    counts = []
    for seconds in (0.1, 1, 1, 60):
        bot_turns.sweep(after(seconds))
        counts.append(current_game(match).move_count)
    assert (counts, match.bots_due_at, match.rated) == ([1, 2, 2, 2], None, False)


def test_a_bot_that_dies_in_thought_is_asked_again(ann):
    def crash(key, sight):
        raise SystemError

    match = practise(ann, seat=1)
    with pytest.raises(SystemError):
        bot_turns.act(match.pk, after(1), crash)
    bot_turns.act(match.pk, after(6), here)
    assert current_game(match).move_count == 1


def test_a_bot_is_told_only_what_a_person_in_its_seat_would_be(ann):
    match, told = practise(ann, "wooly-bully", "greedy"), []
    game = current_game(match)
    bot_turns.act(match.pk, after(2), lambda key, sight: told.append(sight))
    assert told == [("standard", [], 1, match.rules.view(game.state(), 1))]
    assert len(told[0].view["own"]["hand"]) == json.dumps(told).count('"faces"') == 4


def test_bots_fill_a_casual_table_which_is_then_unrated(ann, bob, cat):
    offer = challenges.challenge(Challenge(game="wooly-bully"), ann, [], NOW, 4)
    challenges.accept(offer.pk, bob, NOW)
    for who, bot, cause in ((cat, "greedy", "Only its host"), (ann, "perfect", "this game’s")):
        with pytest.raises(Refused, match=cause):
            challenges.fill_with_bots(offer.pk, who, bot, NOW)
    match = challenges.fill_with_bots(offer.pk, ann, "greedy", NOW)
    assert sorted(str(match).split(" – ")) == ["Ann", "Bob", "Goat (bot)", "Goat 2 (bot)"]
    assert not match.rated


@pytest.mark.slow
def test_one_person_plays_a_whole_tournament_against_bots(organiser):
    hall = Hall(organiser, 0, venue="online", rounds_planned=2, starts_rounds_itself=True)
    hall.enter(organiser)
    for key in ("beginner", "beginner", "perfect"):
        entries.add_bot(hall.pk, key, organiser, NOW)
    hall.start()
    now = NOW
    while not hall.tournament.is_over:
        sweep(now := now + timedelta(seconds=4))
        for match in Match.objects.filter(status="playing", next_leg_at=None):
            bot_turns.act(match.pk, now, here)
            game = current_game(match)
            if game.seats.filter(number=game.turn or 0, participant__member=organiser):
                play(match, match.rules.legal_moves(game.state(), game.turn)[0], now=now)
    assert hall.standings()[0][1:] == ("Owl (bot)", 2)
    assert {each.status for each in Match.objects.all()} == {"finished"}
    assert not Result.objects.exists()


def test_a_visitor_holds_their_own_seat_is_listed_nowhere_and_is_forgotten(client, organiser):
    path = client.post("/computer/", {"bot": "beginner", "seat": 2}).url
    assert [each.get(path).context["position"] for each in (client, Client())] == [2, 0]
    match, visitor = Match.objects.get(), Member.objects.get(status="visitor")
    moves.resign(match.pk, visitor.pk, 1, timezone.now())
    for text in (
        *(client.get(each).text for each in ("/", "/play/", "/members/")),
        run("export_members"),
    ):
        assert "Visitor" not in text
        assert "(bot)" not in text
    practice.clear_away(timezone.now() + timedelta(days=1))
    assert Match.objects.exists()
    practice.clear_away(timezone.now() + timedelta(days=3))
    assert not Match.objects.exists()
    assert client.post("/computer/", {"bot": "random"}, follow=True).context["position"]


def test_new_games_are_limited_and_each_replaces_the_last(client, organiser):
    for _ in range(PRACTICE_GAMES.most + 1):
        page = client.post("/computer/", {"bot": "beginner"}, follow=True)
    assert "a lot in a short time" in page.text
    assert (Match.objects.count(), Match.objects.filter(status="playing").count()) == (20, 1)


@pytest.mark.parametrize(
    "sent",
    [
        {},
        {"bot": "x"},
        {"bot": "perfect", "players": 3},
        {"bot": "greedy", "variant": "lone-wolf"},
        {"bot": "greedy", "options": "x"},
    ],
)
def test_an_impossible_game_is_refused(client, organiser, sent):
    assert 'class="notice error"' in client.post("/computer/", sent, follow=True).text
    assert not Match.objects.exists()


def test_a_bot_never_loses_on_time_and_a_game_in_use_is_not_cleared_away(ann):
    live = new_match(ann, bot_members(["perfect"], NOW)[0], official=True)
    sweep(after(900))
    bot_turns.act(live.pk, after(900), here)
    assert current_game(live).move_count == 1
    old = practise(ann)
    play(old, "@e5", now=NOW + timedelta(days=15))
    practice.clear_away(NOW + timedelta(days=16))
    assert current_game(old).is_playing

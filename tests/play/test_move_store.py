"""A socket's short way to the database, against the ordinary locked action."""

from datetime import timedelta
from random import Random

import pytest
from django.forms.models import model_to_dict

from games.play.actions import arbiting, moves
from games.play.models import Game, Match, Move
from games.play.store import sql
from games.play.store.live_game import LiveGame
from games.players.actions.stand_ins import bot_members
from games.rules.contract import Action
from tests.support.club import GAME, NOW, after, current_game, new_match, play

pytestmark = pytest.mark.both_databases

LAG = timedelta(microseconds=123_456)


def store(*judged, at=NOW):
    return sql.store(lambda: judged, lambda: at)


def judge(match, move, now=NOW):
    game = LiveGame.of(current_game(match))
    return game.judge(Action(game.turn, move), now)


def rows_of(match):
    game = current_game(match)
    return [
        model_to_dict(row, exclude=["id", "match", "game"])
        for row in (match, game, *game.moves.all())
    ]


@pytest.mark.parametrize(
    ("game", "players", "bots"), [(GAME, 2, 0), (GAME, 1, 1), ("wooly-bully", 3, 0)]
)
def test_both_ways_store_the_same_rows(ann, bob, cat, game, players, bots, monkeypatch):
    monkeypatch.setattr(moves.endings, "end_played_out_leg", lambda match_id: None)
    seated = [*[ann, bob, cat][:players], *bot_members(["beginner"] * bots, NOW)]
    short, locked = (new_match(*seated, game=game) for _each in range(2))
    dealt = current_game(short)
    locked.games.update(deal=dealt.deal, snapshot=dealt.snapshot)
    chance, live, now = Random(1), LiveGame.of(dealt), NOW
    while live.turn and live.move_count < 30:
        choices = [
            Action(seat, move)
            for seat in range(1, len(seated) + 1)
            for move in live.rules.legal_moves(live.state, seat)
            if move != {"do": "stop"}
        ]
        action, arrived = chance.choice(choices), now + timedelta(seconds=chance.random())
        now = arrived + timedelta(seconds=chance.random())
        sent = (live.move_count, action.move, arrived, LAG, lambda now=now: now)
        moves.play_move(locked.pk, seated[action.seat - 1].pk, 1, *sent)
        [stored] = store(live.judge(action, arrived, LAG), at=now)
        live = stored.game
        assert rows_of(short) == rows_of(locked)
        assert live._replace(state=0) == LiveGame.of(current_game(short))._replace(state=0)
    assert live.move_count > 2


def test_any_number_of_moves_take_three_statements(ann, bob, django_assert_num_queries):
    judged = [judge(new_match(ann, bob), "@c7") for _each in range(5)]
    # With the savepoint of the test's own transaction.
    with django_assert_num_queries(3 + 2):
        assert len(store(*judged)) == 5
    assert Move.objects.count() == Game.objects.filter(move_count=1).count() == 5


def test_a_move_on_a_match_that_has_changed_is_left_out_and_the_others_stand(ann, bob):
    paused, other = new_match(ann, bob), new_match(ann, bob)
    judged = [judge(each, "@c7") for each in (paused, other)]
    arbiting.pause(paused.pk, NOW)
    before = rows_of(paused)
    assert [each.game.match_id for each in store(*judged)] == [other.pk]
    assert (rows_of(paused), store(*judged)) == (before, [])
    assert Match.objects.get(pk=other.pk).version == judged[1].game.version


@pytest.mark.parametrize("way", ["short", "locked"])
def test_a_wait_for_the_lock_is_charged_to_nobody(ann, bob, way):
    match = new_match(ann, bob, base_time=timedelta(seconds=8), increment=timedelta(0))
    play(match, "@c7", "c1-d2")
    if way == "short":
        store(judge(match, "c7-e5", after(3)), at=after(13))
    else:
        moves.play_move(match.pk, bob.pk, 1, 2, "c7-e5", after(3), clock=lambda: after(13))
    game = current_game(match)
    assert [game.clock.left(seat, after(14)).total_seconds() for seat in (1, 2)] == [7, 5]
    assert (game.deadline, game.moves.last().played_at) == (after(21.5), after(3))

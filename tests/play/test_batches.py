"""Ends of legs and readiness, taken several at a time, against the ordinary locked actions."""

import pytest
from django.db import connection
from django.forms.models import model_to_dict
from django.test.utils import CaptureQueriesContext

from games.play.actions import arbiting, batches, endings, moves, openings
from games.play.actions.batches import Ready
from games.play.messages import state_messages
from games.play.models import Seat
from games.players.models import Member
from games.ratings.models import Rating
from tests.support.club import NOW, WOLF_WINS, new_match, play

pytestmark = pytest.mark.both_databases


@pytest.fixture(autouse=True)
def _legs_are_left_played_out(monkeypatch):
    monkeypatch.setattr(moves, "endings", type("Idle", (), {"end_played_out_leg": id}))


def pairs(count, **terms):
    first = Member.objects.count()
    made = [Member.objects.create(name=f"P{first + n}") for n in range(2 * count)]
    return [new_match(*made[n : n + 2], **terms) for n in range(0, 2 * count, 2)]


def asks(match):
    return [Ready(match.pk, each.member_id, 2) for each in match.read_players()]


def all_about(match):
    match.refresh_from_db()
    players = match.read_players()
    ratings = Rating.objects.filter(member__in=[each.member for each in players]).order_by("pk")
    rows = [match, *players, *match.read_games(), *Seat.objects.filter(game__match=match), *ratings]
    ids = ["id", "match", "game", "member", "participant", "rated_result"]
    shown = state_messages(match, NOW)[1]["game"]
    return [model_to_dict(each, exclude=ids) for each in rows], shown


def test_both_ways_store_the_same_rows(db):
    alone, *together = everyone = pairs(3)
    for leg in (1, 2):
        for match in everyone:
            play(match, *WOLF_WINS)
        endings.end_played_out_leg(alone.pk)
        ids = [each.pk for each in together]
        assert batches.end_played_out_legs([*ids, *ids]) == set(ids)
        assert all_about(alone) == all_about(together[0]) == all_about(together[1])
        if leg == 1:
            for ready in asks(alone):
                openings.declare_ready(*ready, NOW)
            asked = [ready for match in together for ready in asks(match) * 2]
            assert batches.declare_all_ready(asked, NOW) == set(asked)
            assert all_about(alone) == all_about(together[0]) == all_about(together[1])
    assert (alone.status, Rating.objects.filter(results=1).count()) == ("finished", 6)


def test_more_matches_take_no_more_reading(db):
    reads = []
    for count in (1, 5):
        matches = pairs(count)
        for match in matches:
            play(match, *WOLF_WINS)
        with CaptureQueriesContext(connection) as made:
            batches.end_played_out_legs([each.pk for each in matches])
        reads.append(sum(each["sql"].startswith("SELECT") for each in made))
    assert reads == [5, 5]


def test_what_would_be_refused_is_left_and_the_rest_stands(db):
    paused, playing, fine = pairs(3)
    for match in (paused, fine):
        play(match, *WOLF_WINS)
        endings.end_played_out_leg(match.pk)
    arbiting.pause(paused.pk, NOW)
    strangers = [Ready(fine.pk, None, 2), Ready(fine.pk, asks(paused)[0].member_id, 2)]
    asked = [*asks(paused), *asks(playing), *strangers, Ready(0, None, 2), *asks(fine)]
    assert batches.declare_all_ready(asked, NOW) == set(asks(fine))
    assert [each.games.count() for each in (paused, playing, fine)] == [1, 1, 2]


def test_a_batch_locks_one_ladder(db):
    ids = [each.pk for each in (*pairs(1), *pairs(1, variant="one-step"))]
    assert len(batches.end_played_out_legs(ids)) == 1

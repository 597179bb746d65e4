import json

import pytest

from games.play.actions import deadlines, endings, moves, openings
from games.play.actions.announce import match_topic
from games.play.actions.turns import TIME_TO_END_LEG
from games.play.history import record_of, views_by_move
from games.ratings.models import Result
from games.rules.errors import Refused
from games.rules.records import replay
from tests.support.club import NOW, WOLF_WINS, after, current_game, new_match, play, published

pytestmark = pytest.mark.both_databases


def refusal(action, *arguments):
    with pytest.raises(Refused) as caught:
        action(*arguments)
    return caught.value.code


def test_a_move_is_logged_and_only_the_player_in_turn_is_offered_moves(ann, bob):
    match = new_match(ann, bob)
    assert moves.play_move(match.pk, bob.pk, 1, 0, "@c7", NOW) == 1
    spectator, shepherds, wolf = map(json.loads, published(match_topic(match.pk))[-1]["frames"])
    told = {"text": "@c7", "code": "notation", "params": {"move": "@c7"}}
    assert spectator["entry"] == {"number": 1, "seat": 2, **told}
    assert [len(each["view"]["legal"]) for each in (spectator, shepherds, wolf)] == [0, 7, 0]


def test_a_move_sent_twice_is_applied_once(ann, bob):
    match = new_match(ann, bob)
    play(match, "@c7", "c1-d2")
    assert moves.play_move(match.pk, bob.pk, 1, 0, "@c7", NOW) == 1
    assert current_game(match).moves.count() == 2


def test_the_winning_move_sent_twice_is_acknowledged_too(ann, bob):
    match = new_match(ann, bob)
    play(match, *WOLF_WINS)
    assert moves.play_move(match.pk, bob.pk, 1, 2, WOLF_WINS[-1], NOW) == 3


@pytest.mark.parametrize(
    ("who", "leg", "seen", "move", "code"),
    [
        ("ann", 1, 1, "c1-c2", "illegal"),
        ("bob", 1, 1, "c7-e5", "illegal"),
        ("ann", 1, 1, "time w", "malformed"),
        ("bob", 1, 0, "@e7", "stale"),
        ("ann", 1, 0, "c1-d2", "stale"),
        ("ann", 1, 5, "c1-d2", "stale"),
        ("ann", 2, 1, "c1-d2", "stale"),
        ("cat", 1, 1, "c1-d2", "not-seated"),
        (None, 1, 1, "c1-d2", "not-seated"),
    ],
)
def test_a_refused_move_changes_nothing(request, ann, bob, who, leg, seen, move, code):
    match = new_match(ann, bob)
    play(match, "@c7")
    before = (match.version, current_game(match).snapshot, published(match_topic(match.pk)))
    member_id = who and request.getfixturevalue(who).pk
    assert refusal(moves.play_move, match.pk, member_id, leg, seen, move, NOW) == code
    game = current_game(match)
    assert (match.version, game.snapshot, published(match_topic(match.pk))) == before
    assert game.moves.count() == 1


def test_a_casual_match_can_be_aborted_until_both_have_moved(ann, bob):
    early, late = new_match(ann, bob), new_match(ann, bob)
    play(early, "@c7")
    moves.abort(early.pk, ann.pk, NOW)
    assert current_game(early).status == "called-off"
    assert early.status == "aborted"
    assert refusal(moves.play_move, early.pk, ann.pk, 1, 1, "c1-d2", NOW) == "over"
    play(late, "@c7", "c1-d2")
    assert refusal(moves.abort, late.pk, ann.pk, NOW) == "too-late"


def test_resigning_a_tournament_match_before_it_begins_is_an_unrated_forfeit(ann, bob):
    match = new_match(ann, bob, official=True)
    assert refusal(moves.abort, match.pk, ann.pk, NOW) == "refused"
    moves.resign(match.pk, ann.pk, 1, NOW)
    match.refresh_from_db()
    assert match.status == "forfeited"
    assert [each.game_points for each in match.participants.all()] == [0, 2]
    assert not Result.objects.exists()


def test_a_late_resignation_of_leg_one_does_not_give_up_leg_two(ann, bob):
    match = new_match(ann, bob)
    play(match, *WOLF_WINS)
    openings.start_leg_if_due(match.pk, after(60))
    assert refusal(moves.resign, match.pk, ann.pk, 1, after(61)) == "over"
    assert current_game(match).is_playing


def test_the_record_and_the_steps_follow_the_log(ann, bob):
    match = new_match(ann, bob, variant="one-step")
    play(match, "@c7", "c1-d2")
    moves.resign(match.pk, bob.pk, 1, NOW)
    game = current_game(match)
    record = record_of(game)
    assert record["moves"] == ["@c7", "c1-d2", "resign w"]
    assert (record["variant"], record["players"]) == ("one-step", ["Ann", "Bob"])
    assert [seat.rank for seat in replay(record).outcome.seats] == [1, 2]
    assert [view["last"] for view in views_by_move(game, 0)] == [None, "@c7", "c1-d2", "c1-d2"]


def test_a_move_costs_a_fixed_number_of_queries(ann, bob, django_assert_num_queries):
    match = new_match(ann, bob)
    play(match, "@c7", "c1-d2")
    # Four reads, three writes, the event for the site, and the savepoint of a test.
    with django_assert_num_queries(10):
        moves.play_move(match.pk, bob.pk, 1, 2, "c7-e5", NOW)


def test_the_last_move_is_shown_before_the_result(ann, bob):
    match = new_match(ann, bob)
    play(match, *WOLF_WINS)
    move, state = (json.loads(each["frames"][0]) for each in published(match_topic(match.pk))[-2:])
    assert (move["entry"]["text"], move["turn"]) == (WOLF_WINS[-1], None)
    assert move["clock"]["first_move_ms"] is None
    assert state["version"] == move["version"] + 1
    assert state["legs"][0]["reason"] == "The wolf reached the fold"


@pytest.mark.parametrize("pace", ["live", "untimed"])
def test_a_crash_after_the_last_move_leaves_the_sweep_to_rate_it_once(ann, bob, monkeypatch, pace):
    match = new_match(ann, bob, pace=pace)
    play(match, *WOLF_WINS)
    deadlines.sweep(now := match.next_leg_at)
    with monkeypatch.context() as crash:
        crash.setattr(endings, "end_played_out_leg", lambda match_id: None)
        play(match, *WOLF_WINS, now=now)
    assert (match.status, Result.objects.count()) == ("playing", 0)
    assert refusal(moves.resign, match.pk, ann.pk, 2, now) == "over"
    assert refusal(moves.play_move, match.pk, bob.pk, 2, 3, "a1-b2", now) == "over"
    for _again in range(2):
        deadlines.sweep(now + TIME_TO_END_LEG)
    match.refresh_from_db()
    assert (match.status, Result.objects.count()) == ("finished", 1)
    assert [each.game_points for each in match.participants.all()] == [1, 1]

from datetime import timedelta

import pytest

from games.play.actions import deadlines, waiting_room
from games.play.models import Match
from games.ratings.models import Result
from games.rules.errors import Refused
from tests.support.club import NOW, after, current_game, new_match, play

MINUTE = {"base_time": timedelta(minutes=1), "increment": timedelta(seconds=2)}


def begun(*members, **terms):
    match = new_match(*members, **MINUTE | terms)
    play(match, "@c7", "c1-d2")
    return match


def test_no_clock_runs_before_a_players_first_move(ann, bob):
    match = new_match(ann, bob, **MINUTE)
    play(match, "@c7", now=after(100))
    play(match, "c1-d2", now=after(200))
    game = current_game(match)
    assert (game.remaining_ms, game.clock_seat) == ([60_000, 60_000], 2)


def test_a_move_is_charged_and_earns_the_increment(ann, bob):
    match = begun(ann, bob)
    play(match, "c7-e5", now=after(10))
    assert current_game(match).remaining_ms == [60_000, 52_000]


@pytest.mark.parametrize(
    ("taken", "lag", "left"), [(10, 0.2, 52_200), (10, 9, 52_500), (0.1, 0.4, 62_000)]
)
def test_lag_is_refunded_up_to_the_cap_and_never_beyond_the_time_taken(ann, bob, taken, lag, left):
    match = begun(ann, bob)
    play(match, "c7-e5", now=after(taken), lag=timedelta(seconds=lag))
    assert current_game(match).remaining_ms[1] == left


def test_a_move_that_is_only_late_by_its_lag_stands(ann, bob):
    match = begun(ann, bob)
    deadlines.sweep(after(60.2))
    play(match, "c7-e5", now=after(60.2), lag=timedelta(seconds=0.3))
    assert current_game(match).remaining_ms[1] == 2100


def test_a_late_move_is_refused_and_the_flag_is_kept(ann, bob):
    match = begun(ann, bob)
    with pytest.raises(Refused, match="Time ran out"):
        play(match, "c7-e5", now=after(60.2))
    assert current_game(match).moves.last().exit == "time"


def test_the_sweep_drops_a_flag_once(ann, bob):
    match = begun(ann, bob)
    deadlines.sweep(after(61))
    deadlines.sweep(after(61))
    game = current_game(match)
    assert [move.text for move in game.moves.all()] == ["@c7", "c1-d2", "out of time"]
    assert [seat.rank for seat in game.seats.all()] == [1, 2]
    assert game.remaining_ms == [60_000, 0]


def test_days_per_move_start_afresh_each_turn(ann, bob):
    match = begun(ann, bob, pace="days", base_time=timedelta(days=2), increment=timedelta(0))
    play(match, "c7-e5", now=NOW + timedelta(hours=47))
    play(match, "a1-b2", now=NOW + timedelta(hours=94))
    deadlines.sweep(NOW + timedelta(hours=141))
    assert current_game(match).is_playing
    deadlines.sweep(NOW + timedelta(hours=143))
    assert not current_game(match).is_playing


def test_a_slow_game_allows_as_long_for_the_first_move_as_for_any(ann, bob):
    match = new_match(ann, bob, pace="days", base_time=timedelta(days=2))
    assert current_game(match).deadline == NOW + timedelta(days=2)


def test_without_a_clock_nothing_ever_falls_due(ann, bob):
    match = begun(ann, bob, pace="untimed")
    deadlines.sweep(NOW + timedelta(days=999))
    assert current_game(match).is_playing


@pytest.mark.parametrize(
    ("arrived", "moves", "points"),
    [
        ("", [], [0, 0]),
        ("a", [], [2, 0]),
        ("ab", [], [2, 0]),
        ("b", ["@c7"], [0, 2]),
        ("b", [], [0, 0]),
    ],
)
def test_no_shows_forfeit_after_the_grace_time(ann, bob, arrived, moves, points):
    match = new_match(ann, bob, official=True, grace=timedelta(minutes=2))
    for letter in arrived:
        waiting_room.arrive(match.pk, {"a": ann, "b": bob}[letter].pk, NOW)
    play(match, *moves)
    deadlines.sweep(after(119))
    assert current_game(match).is_playing
    deadlines.sweep(after(120))
    match.refresh_from_db()
    assert match.status == "forfeited"
    assert [each.game_points for each in match.participants.all()] == points
    assert not Result.objects.exists()


def test_a_casual_match_that_nobody_starts_is_aborted(ann, bob):
    new_match(ann, bob)
    deadlines.sweep(after(600))
    assert Match.objects.get().status == "aborted"


def test_one_broken_game_does_not_stop_the_other_clocks(ann, bob, caplog):
    broken, sound = begun(ann, bob), begun(ann, bob)
    broken.games.update(snapshot={})
    deadlines.sweep(after(61))
    assert not current_game(sound).is_playing
    assert f"failed for row {broken.pk}" in caplog.text

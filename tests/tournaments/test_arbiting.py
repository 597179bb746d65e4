from datetime import timedelta

import pytest

from games.play.actions import deadlines
from games.play.history import record_of
from games.play.messages import state_messages
from games.rules.errors import Refused
from games.rules.records import replay
from tests.support.club import NOW, WOLF_WINS, after, current_game, play
from tournaments.actions import arbiting, control, rounds


@pytest.fixture
def event(hall, ann, bob):
    """Both have moved, and Bob's minute as the wolf is running."""
    event = hall(0, venue="online", base_time=timedelta(minutes=1), increment=timedelta(0))
    event.enter(ann)
    event.enter(bob)
    event.start()
    [event.table] = event.tables()
    event.match = event.table.match
    play(event.match, *WOLF_WINS[:2])
    return event


def test_a_pause_stops_the_clocks_and_the_moves(event):
    control.pause(event.pk, event.by, after(10))
    deadlines.sweep(after(500))
    with pytest.raises(Refused, match="paused"):
        play(event.match, WOLF_WINS[2], now=after(500))
    assert state_messages(event.match, after(500))[0]["game"]["clock"]["remaining_ms"][1] == 50_000
    control.resume(event.pk, event.by, after(1000))
    deadlines.sweep(after(1049))
    assert current_game(event.match).is_playing
    deadlines.sweep(after(1051))
    assert not current_game(event.match).is_playing


def test_a_pause_holds_back_leg_two_and_the_rounds_timer(event):
    play(event.match, WOLF_WINS[2])
    control.pause(event.pk, event.by, after(5))
    deadlines.sweep(after(100))
    control.resume(event.pk, event.by, after(105))
    event.match.refresh_from_db()
    assert (event.match.leg, event.match.next_leg_at) == (1, after(115))
    assert event.tournament.rounds.get().timer_ends_at == after(1900)


def test_added_time_puts_off_the_flag(event):
    arbiting.add_time(event.table.pk, 2, timedelta(minutes=2), event.by, NOW)
    deadlines.sweep(after(179))
    assert current_game(event.match).remaining_ms == [60_000, 180_000]
    assert current_game(event.match).is_playing
    assert event.log()[-1] == ("Olive", "Gave Bob 2 minutes more.")


@pytest.mark.both_databases
def test_an_adjudicated_leg_counts_has_a_record_and_is_not_done_twice(event):
    arbiting.adjudicate(event.table.pk, 1, [1, 2], event.by, NOW)
    deadlines.sweep(after(15))
    with pytest.raises(Refused, match="not being played"):
        arbiting.adjudicate(event.table.pk, 1, [1, 2], event.by, after(15))
    arbiting.adjudicate(event.table.pk, 2, [1, 2], event.by, after(16))
    assert event.points() == {"Ann": 1, "Bob": 0}
    records = [replay(record_of(game)) for game in event.match.games.all()]
    assert [[seat.rank for seat in each.outcome.seats] for each in records] == [[1, 2], [2, 1]]


def test_deciding_a_match_calls_its_game_off(event):
    event.score(event.table, "0-2")
    assert current_game(event.match).status == "called-off"
    assert event.points() == {"Bob": 1, "Ann": 0}


def test_undoing_a_round_calls_its_games_off(event):
    rounds.undo_round(event.pk, event.table.round_id, event.by, NOW)
    assert (current_game(event.match).status, event.match.status) == ("called-off", "void")

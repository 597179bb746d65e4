"""Whatever comes between a leg's last move and its result finds the leg over."""

from datetime import timedelta

import pytest

from games.live import uptime
from games.play.actions import deadlines, endings
from games.ratings.models import Result
from games.rules.errors import Refused
from tests.support.bookings import AT, HOUR, agree, booked, start
from tests.support.club import NOW, WOLF_WINS, current_game, new_match, play
from tournaments.actions import arbiting, control, results, rounds
from tournaments.forms.desk import verdict_for

pytestmark = pytest.mark.both_databases


@pytest.fixture(autouse=True)
def _crash_after_each_last_move(monkeypatch):
    monkeypatch.setattr(uptime, "_beaten_at", None)
    monkeypatch.setattr(endings, "end_played_out_leg", lambda match_id: None)


@pytest.fixture
def event(hall, ann, bob):
    event = hall(0, venue="online")
    for member in (ann, bob):
        event.enter(member)
    event.start()
    [event.table] = event.tables()
    event.match = event.table.match
    play(event.match, *WOLF_WINS)
    return event


def run_site(since, seconds):
    for second in range(seconds):
        uptime.beat(now := since + timedelta(seconds=second))
        deadlines.sweep(now)


def progress(match):
    match.refresh_from_db()
    return match.status, match.leg, Result.objects.count()


def play_leg_two(match):
    now = NOW + timedelta(minutes=1)
    for _end_one_then_start_the_next in range(2):
        deadlines.sweep(now)
    play(match, *WOLF_WINS, now=now)
    return now


def test_a_long_outage_after_leg_one_aborts_a_friendly(ann, bob):
    match = new_match(ann, bob, base_time=timedelta(seconds=60))
    uptime.beat(NOW)
    play(match, *WOLF_WINS)
    run_site(NOW + 3 * HOUR, 100)
    assert progress(match) == ("aborted", 1, 0)


def test_a_long_outage_after_leg_two_leaves_a_friendly_rated_as_of_its_last_move(ann, bob):
    play(match := new_match(ann, bob), *WOLF_WINS)
    uptime.beat(now := play_leg_two(match))
    run_site(NOW + 3 * HOUR, 1)
    assert (progress(match), match.ended_at) == (("finished", 2, 1), now)


def test_a_long_outage_over_a_booked_second_leg_has_it_arranged_anew(ann, bob):
    match = booked(ann, bob)
    agree(match, AT + 2 * HOUR, leg=2)
    start(match, AT, ann, bob)
    uptime.beat(AT)
    play(match, *WOLF_WINS, now=AT)
    run_site(AT + 12 * HOUR, 20)
    assert progress(match) == ("playing", 1, 0)
    assert match.bookings.get(leg=2).stage == "arranging"


def test_a_pause_does_not_keep_the_leg_open(event):
    control.pause(event.pk, event.by, NOW)
    assert current_game(event.match).outcome().reason == "The wolf reached the fold"


def test_the_leg_cannot_be_adjudicated_or_its_round_undone(event):
    with pytest.raises(Refused, match="not being played"):
        arbiting.adjudicate(event.table.pk, 1, [1, 2], event.by, NOW)
    with pytest.raises(Refused, match="has a result"):
        rounds.undo_round(event.pk, event.table.round_id, event.by, NOW)


def test_cancelling_leaves_the_match_rated(event):
    control.cancel(event.pk, event.by, play_leg_two(event.match))
    assert progress(event.match) == ("finished", 2, 1)


def test_a_result_form_from_before_the_last_move_is_stale(event):
    stamp, verdict = event.table.stamp, verdict_for(event.match, "2-0")
    with pytest.raises(Refused, match="just changed"):
        results.set_result(event.table.pk, verdict, stamp, event.by, play_leg_two(event.match))

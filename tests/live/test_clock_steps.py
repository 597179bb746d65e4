"""The system clock is set back ten minutes, ten seconds into the evening."""

from datetime import timedelta

import pytest
import time_machine

from games.live import uptime
from games.live.models import Outage, Uptime
from games.play.actions import challenges
from games.play.models import Challenge, Match
from sheepclub import health
from tests.support.bookings import AT, booked, offer, sweep
from tests.support.club import GAME, NOW, after, current_game, new_match, play, play_leg
from tests.support.events import Hall
from tournaments.actions import control

pytestmark = pytest.mark.both_databases

STEP, MINUTE = timedelta(minutes=10), timedelta(minutes=1)


@pytest.fixture(autouse=True)
def _a_new_process(monkeypatch):
    monkeypatch.setattr(uptime, "_beaten_at", None)


@pytest.fixture
def match(ann, bob):
    """The wolf's minute has been running since the start."""
    match = new_match(ann, bob, base_time=MINUTE, increment=timedelta(0))
    play(match, "@c7", "c1-d2")
    return match


def set_back():
    uptime.beat(after(10))
    uptime.beat(after(10) - STEP)


def seconds_left(match, now):
    return current_game(match).clock.left(2, now).total_seconds()


def test_a_clock_runs_on_and_its_flag_falls_on_time(match):
    version = match.version
    set_back()
    assert (seconds_left(match, after(11) - STEP), match.version) == (49, version + 1)
    for second in range(11, 62):
        assert current_game(match).is_playing
        uptime.beat(after(second) - STEP)
        if second >= 60:
            sweep(after(second) - STEP)
    assert current_game(match).outcome().reason == "The wolf ran out of time"
    assert not Outage.objects.exists()


def test_countdowns_move_and_agreed_times_stay(organiser, ann, bob, cat):
    at_once = challenges.challenge(Challenge(game=GAME), organiser, [], NOW)
    for_later, agreed = offer(organiser, ann), booked(bob, cat)
    fresh, halfway = new_match(ann, bob), new_match(ann, cat)
    with_a_bot = new_match(cat, ann)
    Match.objects.filter(pk=with_a_bot.pk).update(bots_due_at=after(11))
    play_leg(halfway, ann)
    booking = agreed.bookings.values().get()
    set_back()
    for each in (at_once, for_later, halfway, with_a_bot):
        each.refresh_from_db()
    assert current_game(fresh).deadline == after(120) - STEP
    assert (halfway.next_leg_at, with_a_bot.bots_due_at) == (after(15) - STEP, after(11) - STEP)
    assert at_once.expires_at == NOW + challenges.LIVE_CHALLENGE_LIFE - STEP
    assert (for_later.expires_at, agreed.bookings.values().get()) == (AT, booking)


@pytest.mark.parametrize(("laid_out", "starts"), [(None, NOW + MINUTE - STEP), (AT, AT)])
def test_a_break_runs_on_and_a_laid_out_round_stays(organiser, laid_out, starts):
    hall = Hall(organiser, 4, starts_rounds_itself=True, round_break=MINUTE)
    if laid_out:
        hall.tournament.round_times.create(number=2, starts_at=laid_out, changed_at=NOW)
    hall.play_round()
    set_back()
    assert hall.tournament.next_round_at == starts


@pytest.mark.parametrize("is_paused", [False, True])
def test_a_round_keeps_its_timer_and_clocks_even_if_paused(organiser, ann, bob, is_paused):
    hall = Hall(organiser, 0, venue="online", round_length=30 * MINUTE)
    for member in (ann, bob):
        hall.enter(member)
    hall.start()
    deadline = current_game(match := hall.tables()[0].match).deadline
    if is_paused:
        control.pause(hall.pk, organiser, after(10))
    set_back()
    control.resume(hall.pk, organiser, after(10) - STEP)
    assert hall.tournament.rounds.get().timer_ends_at == NOW + 30 * MINUTE - STEP
    assert current_game(match).deadline == deadline - STEP


def test_a_step_while_the_site_was_stopped_leaves_time_to_reconnect(match, monkeypatch):
    uptime.beat(after(10))
    monkeypatch.setattr(uptime, "_beaten_at", None)
    uptime.beat(now := after(70) - STEP)
    assert seconds_left(match, now + uptime.TIME_TO_RECONNECT) == 50


def test_of_processes_that_notice_one_step_only_one_acts(match, settings, monkeypatch):
    def another_process_is_quicker(seconds):
        monkeypatch.setattr(uptime.time, "sleep", lambda seconds: None)
        uptime.beat(after(10) - STEP)

    settings.REDIS_URL = "redis://unused"
    monkeypatch.setattr(uptime.time, "sleep", another_process_is_quicker)
    set_back()
    assert seconds_left(match, after(10) - STEP) == 50


def test_a_machine_that_is_behind_another_moves_nothing_and_is_not_ready(
    match, settings, monkeypatch
):
    settings.REDIS_URL = "redis://unused"
    monkeypatch.setattr(uptime.time, "sleep", lambda _: Uptime.objects.update(alive_at=after(12)))
    set_back()
    assert (seconds_left(match, after(12)), Uptime.objects.get().alive_at) == (48, after(12))
    assert uptime.is_keeping_time(after(12))
    assert not uptime.is_keeping_time(after(12) - STEP)


def test_small_skew_between_machines_changes_nothing(match):
    for second in range(10, 20):
        uptime.beat(after(second))
        uptime.beat(after(second - 1.5))
    assert (seconds_left(match, after(20)), Outage.objects.count()) == (40, 0)


def test_what_is_begun_just_after_the_step_is_not_moved_with_the_rest(client, ann, bob):
    made = challenges.challenge(Challenge(game=GAME), ann, [bob], NOW)
    uptime.beat(after(10))
    with time_machine.travel(now := after(10) - STEP, tick=False):
        client.force_login(bob)
        client.post(f"/challenges/{made.pk}/accept/")
        uptime.beat()
    assert current_game(Match.objects.get()).deadline == now + 2 * MINUTE


@pytest.mark.django_db
def test_the_site_is_not_ready_while_sweeps_are_stalled():
    with time_machine.travel(NOW, tick=False) as clock:
        uptime.beat()
        health.pulse()
        assert health.check().worker
        clock.shift(-STEP)
        assert not health.check().worker
        # The worker runs, but with no heartbeat its sweeps enforce nothing.
        clock.move_to(NOW + MINUTE)
        health.pulse()
        assert not health.check().worker

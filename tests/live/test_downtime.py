from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import pytest
from django.db import connection
from django.utils import timezone

from games.live import uptime
from games.live.models import Outage
from games.play.models import Game
from sheepclub.serving.heartbeat import keep_beating
from tests.support.bookings import AT, DAY, HOUR, booked, start, sweep
from tests.support.club import NOW, after, current_game, new_match, play, play_leg
from tests.support.events import Hall
from tournaments.actions import control


@pytest.fixture(autouse=True)
def _a_new_process(monkeypatch):
    monkeypatch.setattr(uptime, "_beaten_at", None)


@pytest.mark.both_databases
def test_no_flag_falls_while_the_site_is_down_and_the_clock_gets_its_time_back(ann, bob):
    match = new_match(ann, bob, base_time=timedelta(seconds=60), increment=timedelta(0))
    play(match, "@c7", "c1-d2")
    uptime.beat(after(10))
    sweep(after(300))
    for moment in (300, 301):
        uptime.beat(after(moment))
    game = current_game(match)
    assert game.clock.left(2, after(305)) == timedelta(seconds=50)
    assert (game.deadline, Outage.objects.count()) == (after(355.5), 1)
    for moment in range(302, 358):
        uptime.beat(after(moment))
    sweep(after(357))
    assert current_game(match).outcome().reason == "The wolf ran out of time"


@pytest.mark.both_databases
def test_a_first_move_a_second_leg_and_a_waiting_room_get_theirs(ann, bob, cat):
    fresh, halfway, room = new_match(ann, bob), new_match(ann, cat), booked(bob, cat, at=after(1))
    play_leg(halfway, ann)
    start(room, after(1), bob)
    for moment in (2, 402):
        uptime.beat(after(moment))
    sweep(after(402), halfway)
    assert current_game(fresh).deadline == after(120 + 405)
    assert halfway.next_leg_at == after(15 + 405)
    assert room.bookings.get().due_at == after(601 + 405)


@pytest.mark.both_databases
def test_after_a_long_outage_live_play_waits_or_is_called_off(organiser, ann, bob, cat):
    hall = Hall(organiser, 0, venue="online")
    for member in (ann, bob):
        hall.enter(member)
    hall.start()
    friendly, slow = new_match(cat, organiser), new_match(cat, ann, pace="days", base_time=DAY)
    for moment in (after(30), AT):
        uptime.beat(moment)
    sweep(AT, friendly, slow)
    assert (friendly.status, slow.status, hall.tournament.paused_at) == (
        "aborted",
        "playing",
        after(30),
    )
    control.resume(hall.pk, organiser, AT + HOUR)
    assert Game.objects.get(match__official=True).deadline == AT + HOUR + (after(90) - NOW)


@pytest.mark.django_db
@pytest.mark.both_databases
def test_a_beat_is_late_only_once_the_site_would_count_as_down(django_assert_num_queries):
    assert not uptime.is_beat_late()
    uptime.beat()
    with django_assert_num_queries(0):
        assert not uptime.is_beat_late()
    uptime.beat(timezone.now() - 2 * uptime.DOWN_AFTER)
    assert uptime.is_beat_late()
    uptime.beat_if_late()
    assert (uptime.is_beat_late(), Outage.objects.count()) == (False, 1)


@pytest.mark.django_db(transaction=True)
def test_the_heartbeat_alone_commits_without_syncing():
    def syncing():
        with connection.cursor() as cursor:
            return ["off", "normal", "full"][cursor.execute("PRAGMA synchronous").fetchone()[0]]

    def beat_once():
        keep_beating(stopping=(beaten := Event()), has_beaten=beaten)
        return syncing()

    with ThreadPoolExecutor() as pool:
        assert (pool.submit(beat_once).result(), syncing()) == ("normal", "full")

import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace

import pytest
import redis
import time_machine
from celery import Celery
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.live.hub import hub
from games.live.models import Announcement
from games.notices.models import Notice
from games.play.models import Challenge, Match
from games.ratings.models import Ladder
from games.transfers.models import Import
from sheepclub import scheduler
from sheepclub.celery import PERIODS, app
from sheepclub.due_work import WORK, sweeps_with_work
from sheepclub.serving import broker
from tests.support.bookings import AT, booked, offer
from tests.support.club import NOW, after, current_game, new_match, play_leg, rate
from tests.support.events import Hall
from tournaments.models import Table, Tournament

INSTANT = timedelta(milliseconds=1)


def has_work(app_name, now):
    return any(app_name in task for task in sweeps_with_work(now))


def comes_due(app_name, moment):
    return has_work(app_name, moment + INSTANT) and not has_work(app_name, moment - INSTANT)


@pytest.mark.django_db
@pytest.mark.parametrize("task", WORK)
def test_the_look_asks_about_every_column_that_its_sweep_does(task, monkeypatch):
    """So a sweep cannot be given a new kind of work without `due_work` hearing of it."""
    app.loader.import_default_modules()
    monkeypatch.setattr(hub, "is_serving", True)
    with CaptureQueriesContext(connection) as asked:
        app.tasks[task]()
    queries = [each["sql"] for each in asked if "live_uptime" not in each["sql"]]
    assert len(queries) == len(WORK[task])
    for query, rows in zip(queries, WORK[task], strict=True):
        conditions = query.partition(" WHERE ")[2].partition(" ORDER BY ")[0]
        columns = set(re.findall(r'\."(\w+)"', conditions))
        words = re.sub(r"'.*?'|%\(\w+\)s", "", rows.partition(" WHERE ")[2])
        assert columns == set(re.findall(r"[a-z_]+", words))
        assert re.search(r'FROM "(\w+)"', query)[1] == rows.split()[0]


def test_a_game_has_work_at_each_deadline_unless_it_is_paused(ann, bob):
    match = new_match(ann, bob)
    assert comes_due("play.tasks.sweep", current_game(match).deadline)
    play_leg(match, ann)
    assert comes_due("play.tasks.sweep", match.next_leg_at)
    Match.objects.update(paused_at=NOW, bots_due_at=after(1), awaits_review=False)
    assert not has_work("play.tasks.sweep", AT)
    assert comes_due("move_bots", after(1))
    assert not has_work("study", AT)
    Match.objects.update(awaits_review=True)
    assert has_work("study", NOW)


def test_challenges_bookings_and_mail_have_work_when_they_are_due(ann, bob):
    offer(ann, bob)
    assert comes_due("play.tasks.sweep", AT)
    Challenge.objects.all().delete()
    assert comes_due("play.tasks.sweep", booked(ann, bob).bookings.get().due_at)
    Notice.objects.update(mail_due_at=AT)
    assert comes_due("notices", AT)


def test_a_tournament_has_work_only_when_something_waits(organiser):
    hall = Hall(organiser, 4)
    hall.start()
    assert not has_work("tournaments", AT)
    Table.objects.update(is_told=False)
    assert comes_due("tournaments", after(5))
    Table.objects.update(is_told=True)
    hall.tournament.round_times.create(number=2, starts_at=AT, remind_at=AT, changed_at=NOW)
    assert comes_due("tournaments", AT)
    Tournament.objects.update(next_round_at=after(60))
    assert comes_due("tournaments", after(60))
    hall.wins("P1")
    Table.objects.update(is_settled=False)
    assert has_work("tournaments", NOW)


def test_imports_ladders_and_announcements_have_work_only_when_they_wait(ann, bob):
    rate({ann.pk: 2, bob.pk: 0})
    Announcement.objects.all().delete()
    Import.objects.create(filename="members.csv", status=Import.Status.READY, touched_at=NOW)
    assert sweeps_with_work(AT) == set()
    Import.objects.update(status=Import.Status.READING)
    assert comes_due("transfers", after(300))
    for status in (Import.Status.WAITING, Import.Status.APPLYING):
        Import.objects.update(status=status)
        assert has_work("transfers", NOW)
    Ladder.objects.update(stale_at=NOW)
    Announcement.objects.create(topic="page.members", event={})
    assert has_work("ratings", NOW)
    assert has_work("relay", NOW)


@pytest.fixture
def beat(db, redis_url, monkeypatch):
    """The scheduler on a real Redis with no worker, and a monotonic clock that `run` moves."""
    clock = SimpleNamespace(monotonic=lambda: clock.seconds, seconds=time.monotonic())
    monkeypatch.setattr(scheduler, "time", clock)
    with Celery(broker=redis_url, set_as_current=False) as sender, redis.from_url(redis_url) as db:
        sender.conf.update(beat_schedule=app.conf.beat_schedule)
        db.flushall()
        ticking = scheduler.SweepScheduler(sender)

        def run(seconds):
            until = clock.seconds + seconds
            while clock.seconds < until:
                clock.seconds += ticking.tick()
            queued = b"".join(db.lrange("celery", 0, -1)).decode()
            return re.findall(r'"task": "(.*?)"', queued)

        yield SimpleNamespace(run=run, drain=db.flushall)
        ticking.close()


def test_an_idle_site_is_sent_only_the_pulse_and_each_sweep_once_a_minute(beat):
    assert set(beat.run(55)) == {"sheepclub.health.pulse"}
    assert sorted(each for each in beat.run(10) if each in WORK) == sorted(WORK)


def test_a_sweep_with_work_is_sent_at_every_look_whatever_the_system_clock_does(beat):
    beat.run(1)
    Announcement.objects.create(topic="page.members", event={})
    with time_machine.travel(time.time() - 600):
        assert beat.run(2.5 * scheduler.LOOK_SECONDS) == ["games.live.tasks.relay"] * 3


def test_with_no_worker_the_queue_stops_growing_until_it_is_emptied(beat):
    Announcement.objects.create(topic="page.members", event={})
    assert scheduler.MOST_QUEUED <= len(beat.run(600)) < scheduler.MOST_QUEUED + len(PERIODS)
    beat.drain()
    assert "games.live.tasks.relay" in beat.run(1)


def test_the_embedded_broker_wakes_its_consumer_with_each_message():
    with app.connection_for_read() as reading, app.connection_for_write() as writing:
        assert isinstance(reading.transport, broker.Transport)
        inbox, outbox = reading.SimpleQueue("wakes"), writing.SimpleQueue("wakes")
        with pytest.raises(inbox.Empty):
            inbox.get(timeout=0.01)
        with ThreadPoolExecutor() as pool:
            received = pool.submit(lambda: [inbox.get(timeout=120).payload for _ in range(3)])
            for number in range(3):
                time.sleep(0.02)
                outbox.put(number)
            assert received.result(timeout=60) == [0, 1, 2]

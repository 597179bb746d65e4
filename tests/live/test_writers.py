import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db import transaction

from games.live import right_of_way, writers
from sheepclub.sqlite.base import FairLock
from tests.support.services import eventually


def run(coroutine):
    # In a thread, since a browser test may have left this one with a running loop.
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, coroutine).result()


@pytest.fixture
def write(transactional_db, monkeypatch):
    monkeypatch.setattr(writers.uptime, "beat_if_late", lambda: None)
    return writers.Writers()


def test_moves_go_ahead_of_other_work_but_cannot_starve_it(write, monkeypatch):
    monkeypatch.setattr(writers, "MOVES_AT_ONCE", 1)
    done = []

    async def queue_up():
        jobs = [write(done.append, name) for name in ("under way", "other")]
        await asyncio.gather(*jobs, *(write(done.append, n, is_move=True) for n in range(3)))

    run(queue_up())
    assert done == ["under way", 0, 1, "other", 2]


def test_what_is_left_for_afterwards_follows_a_commit_and_not_a_refusal(write):
    done = []

    @transaction.atomic
    def act(name):
        write.afterwards(done.append, f"after {name}")
        if name == "refused":
            raise ValueError
        done.append(name)

    async def both():
        await asyncio.gather(write(act, "refused"), write(act, "stored"), return_exceptions=True)
        await write(done.append, "next")

    run(both())
    assert done == ["stored", "after stored", "next"]


def test_other_threads_wait_until_a_move_is_through(monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST_WAIT_SECONDS", 60)
    right_of_way.release()
    right_of_way.take()
    waiter = threading.Thread(target=right_of_way.give_way)
    waiter.start()
    waiter.join(0.05)
    was_waiting = waiter.is_alive()
    right_of_way.release()
    waiter.join()
    assert was_waiting


def test_work_in_a_transaction_does_not_wait_for_a_move_that_may_need_its_lock(monkeypatch):
    waits = []
    monkeypatch.setattr(right_of_way, "give_way", lambda: waits.append(1))
    for is_inside in (False, True):
        monkeypatch.setattr(right_of_way, "connection", SimpleNamespace(in_atomic_block=is_inside))
        assert (list(right_of_way.giving_way("ab")), len(waits)) == (["a", "b"], 2)


def test_the_write_lock_goes_to_a_move_first_and_then_in_order_of_asking():
    lock, order = FairLock(), []

    def take(name):
        lock.acquire(60, is_urgent=name == "move")
        order.append(name)
        lock.release()

    lock.acquire(0)
    with ThreadPoolExecutor(3) as pool:
        for count, name in enumerate(["sweep", "page", "move"], start=2):
            pool.submit(take, name)
            eventually(lambda count=count: len(lock._turns) == count)
        lock.release()
    assert order == ["move", "sweep", "page"]

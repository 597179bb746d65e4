from concurrent.futures import ThreadPoolExecutor

from sheepclub.sqlite.base import FairLock
from tests.support.services import eventually


def test_the_write_lock_goes_in_order_of_asking_and_is_not_taken_back():
    lock, order = FairLock(), []

    def take(name):
        assert lock.acquire(60)
        order.append(name)
        lock.release()

    lock.acquire(0)
    with ThreadPoolExecutor(3) as pool:
        for count, name in enumerate(["sweep", "page", "move"], start=2):
            pool.submit(take, name)
            eventually(lambda count=count: len(lock._turns) == count)
        assert not lock.acquire(0)
        lock.release()
        take("import")
    assert order == ["sweep", "page", "move", "import"]

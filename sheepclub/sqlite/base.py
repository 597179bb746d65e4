from collections import deque
from threading import Event, Lock

from django.db import OperationalError
from django.db.backends.sqlite3 import base


class FairLock:
    """Handed on in order of asking. A plain lock is often taken back by whoever released it."""

    def __init__(self) -> None:
        self._guard = Lock()
        self._turns: deque[Event] = deque()

    def acquire(self, timeout: float) -> bool:
        turn = Event()
        with self._guard:
            self._turns.append(turn)
            if len(self._turns) == 1:
                return True
        turn.wait(timeout)
        with self._guard:
            if not turn.is_set():
                self._turns.remove(turn)
        return turn.is_set()

    def release(self) -> None:
        with self._guard:
            self._turns.popleft()
            if self._turns:
                self._turns[0].set()


_writer = FairLock()


class DatabaseWrapper(base.DatabaseWrapper):
    """Makes this process's transactions wait in a queue, which wakes the next as soon as it can.

    SQLite has a blocked writer sleep and try again, so one thread's run of short transactions,
    such as an import, can keep a move waiting for seconds.
    """

    is_writer = False

    def set_autocommit(
        self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False
    ) -> None:
        """`atomic` turns it off as a transaction begins, and on again when that has ended."""
        if autocommit:
            self.step_aside()
        elif not self.is_writer:
            self.ensure_connection()
            if not _writer.acquire(self.settings_dict["OPTIONS"]["timeout"]):
                raise OperationalError("database is locked")
            self.is_writer = True
        try:
            super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)
        except BaseException:
            self.step_aside()
            raise

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.step_aside()

    def step_aside(self) -> None:
        if self.is_writer:
            self.is_writer = False
            _writer.release()

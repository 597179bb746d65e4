from collections import deque
from threading import Event, Lock
from typing import Any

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


class Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        # Django's own uses a regular expression, which only a literal per cent sign needs.
        if param_names is None and "%%" not in query:
            return query.replace("%s", "?")
        return super().convert_query(query, param_names=param_names)


class DatabaseWrapper(base.DatabaseWrapper):
    """Makes this process's threads wait on a lock, which wakes the next as soon as it is free.

    SQLite has a blocked writer sleep and try again, so one thread's run of short transactions,
    such as the start of a large round, can keep a move waiting for seconds.
    """

    _is_writer = False

    def create_cursor(self, name: Any = None) -> Cursor:
        return self.connection.cursor(factory=Cursor)

    def _start_transaction_under_autocommit(self) -> None:
        if not _writer.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._is_writer = True
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._step_aside()
            raise

    def commit(self) -> None:
        # If this fails, Django goes on to roll back.
        super().commit()
        self._step_aside()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._step_aside()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._step_aside()

    def _step_aside(self) -> None:
        if self._is_writer:
            self._is_writer = False
            _writer.release()

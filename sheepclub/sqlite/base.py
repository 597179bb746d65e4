from collections import deque
from collections.abc import Sequence
from threading import Event, Lock
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from games.live.right_of_way import give_way, is_for_moves


class FairLock:
    """Handed on in order of asking. A plain lock is often taken back by whoever released it."""

    def __init__(self) -> None:
        self._guard = Lock()
        self._turns: deque[Event] = deque()

    def acquire(self, timeout: float, is_urgent: bool = False) -> bool:
        turn = Event()
        with self._guard:
            self._turns.insert(1 if is_urgent else len(self._turns), turn)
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
        if not self._is_writer:
            give_way()
        return self.connection.cursor(factory=Cursor)

    @property
    def can_run_directly(self) -> bool:
        return self._is_writer and not (self.needs_rollback or self.force_debug_cursor)

    def run_directly(self, sql: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        """Django's checks and cursor wrappers take longer than a small query does."""
        with self.wrap_database_errors:
            return self.connection.execute(sql.replace("%s", "?"), values).fetchall()

    # Savepoints nest, so one name does for all, and the statements are then only compiled once.
    def _savepoint(self, sid: str) -> None:
        self.run_directly("SAVEPOINT inner_block")

    def _savepoint_commit(self, sid: str) -> None:
        self.run_directly("RELEASE inner_block")

    def _savepoint_rollback(self, sid: str) -> None:
        self.run_directly("ROLLBACK TO inner_block")

    def _start_transaction_under_autocommit(self) -> None:
        give_way()
        if not _writer.acquire(self.settings_dict["OPTIONS"]["timeout"], is_for_moves()):
            raise OperationalError("database is locked")
        self._is_writer = True
        try:
            # SQLite has no row locks, so each transaction takes the write lock as it begins.
            self.run_directly("BEGIN IMMEDIATE")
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

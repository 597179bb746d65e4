"""Game clocks. Time is always passed in, so nothing here reads or waits for it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

NO_TIME = timedelta(0)
# A client can fake lag by answering pings late, so this is also the most it can steal a move.
MAX_LAG_REFUND = timedelta(milliseconds=500)


@dataclass(frozen=True)
class TimeControl:
    base: timedelta
    increment: timedelta = NO_TIME
    # Days per move: every turn starts again from `base`.
    per_move: bool = False


@dataclass(frozen=True)
class Clock:
    control: TimeControl
    # Each seat's time as it stood at `since`.
    remaining: tuple[timedelta, ...]
    running: int | None
    since: datetime

    def left(self, seat: int, now: datetime, lag: timedelta = NO_TIME) -> timedelta:
        """A seat's time at `now` with `lag` refunded. It is negative once the flag is down."""
        if seat != self.running:
            return self.remaining[seat - 1]
        spent = now - self.since - min(lag, MAX_LAG_REFUND)
        return self.remaining[seat - 1] - max(spent, NO_TIME)

    def deadline(self) -> datetime | None:
        """The moment after which no move still on its way could be in time."""
        if self.running is None:
            return None
        return self.since + self.remaining[self.running - 1] + MAX_LAG_REFUND

    def stop(self, now: datetime, lag: timedelta = NO_TIME, turn_ended: bool = False) -> "Clock":
        """Charge the running seat, and credit it if that completed its turn."""
        if self.running is None:
            return self
        left = max(self.left(self.running, now, lag), NO_TIME)
        if turn_ended:
            left = self.control.base if self.control.per_move else left + self.control.increment
        remaining = list(self.remaining)
        remaining[self.running - 1] = left
        return Clock(self.control, tuple(remaining), None, self.since)

    def run(self, seat: int | None, now: datetime) -> "Clock":
        # An action can be stamped before the one that beat it to the lock.
        return Clock(self.control, self.remaining, seat, max(now, self.since))

"""The times at which everyone at a table can play.

A set of starting times is an integer, with a bit for each half hour of a `Span`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import reduce
from itertools import islice
from operator import and_, or_
from typing import NamedTuple

STEP = timedelta(minutes=30)
MATCH_LENGTH = timedelta(hours=1)
DAYTIME = range(7, 23)
BEST_HOUR = 19
LONGEST_SPAN = timedelta(days=35)
# In steps: how far from their own hours a near miss may ask someone to play.
FURTHEST_MISS = 24

# An hour of the week is 24 * day + hour, from midnight on Monday.
USUAL_HOURS = frozenset(
    24 * day + hour for day in range(7) for hour in range(18 if day < 5 else 10, 22)
)


@dataclass(frozen=True)
class Diary:
    zone: tzinfo
    hours: frozenset[int] = USUAL_HOURS
    days_away: frozenset[date] = frozenset()
    # When their other matches start.
    taken: tuple[datetime, ...] = ()
    # They have not painted a week, so their hours are no reason to move an organiser's time.
    is_guessed: bool = False


class Suggestion(NamedTuple):
    at: datetime
    # Those whom it does not suit, by their index among the diaries.
    unsuited: tuple[int, ...]


class _Local(NamedTuple):
    """A span as one zone has it."""

    # By hour of the week: the matches that would begin in it, and those that would end in it.
    beginning: dict[int, int]
    ending: dict[int, int]
    by_day: dict[date, int]
    daytime: int
    discomfort: list[float]


class _Sets(NamedTuple):
    """One player's starting times."""

    usual: int
    at_home: int
    clear: int
    daytime: int


class Span:
    """The half hours from one moment to another. One serves all the tables of a round."""

    def __init__(self, first: datetime, last: datetime) -> None:
        # In UTC, where adding to a time never meets a change of the clocks.
        first = first.astimezone(UTC)
        self._first = start = first + (datetime(2000, 1, 1, tzinfo=UTC) - first) % STEP
        steps = min(last - start, LONGEST_SPAN) // STEP + 1
        self.starts = [start + STEP * each for each in range(steps)]
        self._all = (1 << len(self.starts)) - 1
        self._zones: dict[tzinfo, _Local] = {}

    def suggest(self, diaries: Sequence[Diary], count: int = 3) -> list[Suggestion]:
        """In order of time, and on different days if they can be. Misses only if none suits all."""
        sets = [self._sets(each) for each in diaries]
        costs = [self._local(each.zone).discomfort for each in diaries]
        overlap, tried = _overlap(sets), 0
        chosen: list[int] = []
        for found in self._overlaps(sets) if overlap else self._near_misses(sets):
            ranked = sorted(_bits(found & ~tried), key=lambda at: sum(each[at] for each in costs))
            tried |= found
            for apart in (timedelta(hours=12), MATCH_LENGTH, STEP):
                steps = apart // STEP
                spread = (at for at in ranked if all(abs(at - each) >= steps for each in chosen))
                for at in islice(spread, count - len(chosen)):
                    chosen.append(at)
            if len(chosen) == count or (chosen and overlap):
                break
        return [
            Suggestion(
                self.starts[at],
                tuple(n for n, each in enumerate(sets) if not _overlap([each]) >> at & 1),
            )
            for at in sorted(chosen)
        ]

    def fallback(self, diaries: Sequence[Diary], usual: datetime) -> datetime:
        """The time nearest to the usual one that suits everyone, or else that troubles nobody."""
        sets = [self._sets(each) for each in diaries]
        daytime, clear = _shared(sets, "daytime"), _shared(sets, "clear")
        harmless = (daytime & clear & _shared(sets, "at_home"), daytime & clear, daytime)
        known = (
            each.usual for each, diary in zip(sets, diaries, strict=True) if not diary.is_guessed
        )
        slot = (usual - self._first) // STEP
        at_usual = 1 << slot if 0 <= slot < len(self.starts) else 0
        for found in filter(
            None, (reduce(and_, known, harmless[0] & at_usual), *self._overlaps(sets), *harmless)
        ):
            # An organiser may have chosen a quarter past.
            if found & at_usual:
                return usual
            return self.starts[min(_bits(found), key=lambda at: abs(at - slot))]
        return usual

    def _overlaps(self, sets: Sequence[_Sets]) -> tuple[int, int]:
        return _overlap(sets) & _shared(sets, "daytime"), _overlap(sets)

    def _near_misses(self, sets: Sequence[_Sets]) -> Iterator[int]:
        clear, daytime, at_home = (_shared(sets, each) for each in ("clear", "daytime", "at_home"))
        for allowed in (clear & at_home & daytime, clear & at_home, clear & daytime):
            stretched = [each.usual for each in sets]
            for _step in range(FURTHEST_MISS + 1):
                yield reduce(and_, stretched, allowed)
                stretched = [each | each << 1 | each >> 1 for each in stretched]
            yield allowed

    def _sets(self, diary: Diary) -> _Sets:
        local, hours = self._local(diary.zone), diary.hours
        begins, ends = (
            _union(each[hour] for hour in hours) for each in (local.beginning, local.ending)
        )
        away = (local.by_day.get(day, 0) for day in diary.days_away)
        return _Sets(
            begins & ends,
            self._all & ~_union(away),
            self._all & ~_union(map(self._clashing, diary.taken)),
            local.daytime,
        )

    def _clashing(self, other: datetime) -> int:
        middle, reach = (other - self._first) // STEP, MATCH_LENGTH // STEP
        near = range(max(0, middle - reach), min(len(self.starts), middle + reach + 1))
        return _union(1 << at for at in near if abs(self.starts[at] - other) < MATCH_LENGTH)

    def _local(self, zone: tzinfo) -> _Local:
        if zone not in self._zones:
            beginning: dict[int, int] = defaultdict(int)
            ending: dict[int, int] = defaultdict(int)
            by_day: dict[date, int] = defaultdict(int)
            walls, daytime = [each.astimezone(zone) for each in self.starts], 0
            for at, (start, wall) in enumerate(zip(self.starts, walls, strict=True)):
                last = (start + MATCH_LENGTH - timedelta(minutes=1)).astimezone(zone)
                beginning[_hour_of_week(wall)] |= 1 << at
                ending[_hour_of_week(last)] |= 1 << at
                by_day[wall.date()] |= 1 << at
                daytime |= (wall.hour in DAYTIME) << at
            self._zones[zone] = _Local(
                beginning, ending, by_day, daytime, [*map(_discomfort, walls)]
            )
        return self._zones[zone]


def _discomfort(wall: datetime) -> float:
    """Early evenings are best, and on the hour. Squared, so that nobody takes all the trouble."""
    return (wall.hour + wall.minute / 60 - BEST_HOUR) ** 2 + bool(wall.minute)


def _hour_of_week(wall: datetime) -> int:
    return 24 * wall.weekday() + wall.hour


def _overlap(sets: Sequence[_Sets]) -> int:
    return reduce(and_, (each.usual & each.at_home & each.clear for each in sets))


def _shared(sets: Sequence[_Sets], kind: str) -> int:
    return reduce(and_, (getattr(each, kind) for each in sets))


def _union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def _bits(found: int) -> Iterator[int]:
    while found:
        yield (lowest := found & -found).bit_length() - 1
        found ^= lowest

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from games.rules.availability import MATCH_LENGTH, Diary, Span

LONDON, TOKYO, DELHI = map(ZoneInfo, ("Europe/London", "Asia/Tokyo", "Asia/Kolkata"))
MONDAY = datetime(2026, 3, 23, tzinfo=UTC)
WEEK = Span(MONDAY, MONDAY + timedelta(days=7))


def hours(days, first, end):
    return frozenset(24 * day + hour for day in days for hour in range(first, end))


def shown(found, zone=UTC):
    return [f"{each.at.astimezone(zone):%a %H:%M}" for each in found]


def suits(diary, at):
    ends = [each.astimezone(diary.zone) for each in (at, at + MATCH_LENGTH - timedelta(minutes=1))]
    return (
        all(24 * each.weekday() + each.hour in diary.hours for each in ends)
        and ends[0].date() not in diary.days_away
        and all(abs(at - other) >= MATCH_LENGTH for other in diary.taken)
    )


def test_three_evenings_on_different_days_clear_of_matches_and_days_away():
    ann = Diary(LONDON, hours(range(5), 17, 22), frozenset({date(2026, 3, 23)}))
    taken = tuple(MONDAY + timedelta(days=1, hours=hour) for hour in range(17, 22))
    bob = Diary(LONDON, hours(range(7), 19, 23), taken=taken)
    assert shown(WEEK.suggest([ann, bob])) == ["Wed 19:00", "Thu 19:00", "Fri 19:00"]


def test_a_usual_week_follows_its_own_clock_across_a_change():
    [found] = WEEK.suggest([Diary(LONDON, hours([6], 19, 20))])
    assert found.at == datetime(2026, 3, 29, 18, tzinfo=UTC)


def test_a_zone_on_the_half_hour_needs_both_of_its_hours():
    both = [Diary(UTC, hours([0], 13, 15)), Diary(DELHI, hours([0], 19, 20))]
    assert shown(WEEK.suggest(both)) == ["Mon 13:30"]


def test_with_no_overlap_the_nearest_misses_say_whom_they_put_out():
    found = WEEK.suggest([Diary(UTC, hours([1], 17, 19)), Diary(UTC, hours([1], 19, 21))])
    assert shown(found) == ["Tue 18:00", "Tue 18:30", "Tue 19:00"]
    assert [each.unsuited for each in found] == [(1,), (0, 1), (0,)]


def test_the_fallback_is_the_overlap_nearest_to_the_usual_time():
    usual, early = MONDAY + timedelta(days=6, hours=19), Diary(UTC, hours([1, 3], 9, 11))
    assert WEEK.fallback([early, early], usual) == MONDAY + timedelta(days=3, hours=10)
    assert WEEK.fallback([Diary(UTC)] * 2, odd := usual + timedelta(minutes=15)) == odd


def test_with_no_overlap_the_fallback_is_by_day_for_everyone():
    far_apart = [Diary(LONDON, hours([0], 19, 21)), Diary(TOKYO, hours([0], 19, 21))]
    at = WEEK.fallback(far_apart, MONDAY + timedelta(days=5, hours=19))
    assert all(7 <= at.astimezone(zone).hour < 23 for zone in (LONDON, TOKYO))


def test_a_window_that_has_closed_has_no_suggestion():
    closed = Span(MONDAY, MONDAY - timedelta(days=1))
    diary = Diary(UTC, taken=(MONDAY,))
    assert (closed.suggest([diary]), closed.fallback([diary], MONDAY)) == ([], MONDAY)


DIARIES = st.builds(
    Diary,
    st.sampled_from([LONDON, TOKYO, DELHI, ZoneInfo("America/New_York")]),
    st.builds(
        hours, st.sets(st.integers(0, 6), min_size=1), st.integers(0, 15), st.integers(17, 24)
    ),
    st.frozensets(st.dates(date(2026, 3, 23), date(2026, 3, 30)), max_size=3),
    st.lists(st.integers(0, 10_000).map(lambda n: MONDAY + timedelta(minutes=n))).map(tuple),
)


@given(st.lists(DIARIES, min_size=2, max_size=4))
def test_it_agrees_with_trying_every_half_hour(diaries):
    overlap = [at for at in WEEK.starts if all(suits(each, at) for each in diaries)]
    by_day = [at for at in overlap if all(7 <= at.astimezone(e.zone).hour < 23 for e in diaries)]
    found = WEEK.suggest(diaries)
    for at, unsuited in found:
        assert unsuited == tuple(n for n, each in enumerate(diaries) if not suits(each, at))
    assert len(found) == (min(3, len(by_day or overlap)) or 3)
    if overlap:
        fallback = WEEK.fallback(diaries, MONDAY + timedelta(days=6, hours=19))
        assert {fallback, *(each.at for each in found)} <= set(by_day or overlap)


def test_guessed_hours_do_not_move_a_lunchtime_league():
    lunch, guessed = MONDAY + timedelta(days=2, hours=13), Diary(UTC, is_guessed=True)
    assert WEEK.fallback([guessed, Diary(UTC, hours([2], 12, 20))], lunch) == lunch
    assert WEEK.fallback([guessed, Diary(UTC, hours([2], 15, 20))], lunch).hour == 18

"""Creating an event from a kind, and its coming round again."""

import re
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from icalendar import Calendar

from games.players.models import Club
from sheepclub.due_work import sweeps_with_work
from tests.support.bookings import DAY, HOUR
from tests.support.club import GAME, NOW
from tests.support.commands import run
from tests.support.visitor import TOURNAMENT
from tournaments.actions import events, rounds
from tournaments.actions.announcing import announce
from tournaments.actions.repeats import set_repeat
from tournaments.forms.kinds import KINDS
from tournaments.models import Repeat, RoundTime, Series, Tournament

LONDON = ZoneInfo("Europe/London")
# Twelve days before the clocks go forward.
TUESDAY = datetime(2026, 3, 17, 19, tzinfo=LONDON)


@pytest.fixture(autouse=True)
def desk(client, organiser):
    Club.objects.update(time_zone="Europe/London")
    with time_machine.travel(NOW, tick=False):
        client.force_login(organiser)
        yield


def as_shown(client, kind):
    """What the form sends if nothing is touched."""
    form, sent = client.get("/tournaments/new/", {"kind": kind}).context["form"], {}
    for field in form:
        if hasattr(widget := field.field.widget, "decompress"):
            sent |= {f"{field.name}_{n}": v for n, v in enumerate(widget.decompress(field.value()))}
        elif field.value() not in (None, False) or (
            field.value() == 0 and field.widget_type != "checkbox"
        ):
            sent[field.name] = field.value()
    return sent | {"game": f"{GAME}/standard", "start": "2026-03-17T19:00"}


@pytest.mark.parametrize(
    ("kind", "format_", "summary"),
    [
        ("night", "drop-in", "Whoever is free is paired, done by about 21:30."),
        ("swiss", "swiss", "4 rounds, done by about 20:30."),
        ("cup", "knockout", "With 8 players: 3 rounds, done by about 20:15."),
        ("league", "round-robin", "With 8 players: 7 rounds, done by about 5 May 2026."),
        ("season", "keizer", "A round or more each night"),
    ],
)
def test_each_kind_needs_only_a_name_and_says_what_it_comes_to(client, kind, format_, summary):
    sent = as_shown(client, kind)
    assert client.post("/tournaments/new/summary/", sent).text.startswith(summary)
    assert not Tournament.objects.exists()
    client.post(f"/tournaments/new/?kind={kind}", sent | {"name": "Ours", "place": "The barn"})
    made = Tournament.objects.get()
    assert {name: getattr(made, name) for name in KINDS[kind].settings} == KINDS[kind].settings
    assert (made.format, made.round_times.get().starts_at) == (format_, TUESDAY)
    [event] = Calendar.from_ical(client.get("/calendar.ics").content).walk("VEVENT")
    assert event["location"] == "The barn"


def test_the_first_screen_asks_for_little(client):
    assert client.get("/tournaments/new/").text.count('href="?kind=') == 7
    page = client.get("/tournaments/new/", {"kind": "swiss"}).text.partition('id="event-form"')[2]
    asked = re.findall(r'<label for="id_(\w+)"', page.partition('id="advanced"')[0])
    assert asked == ["name", "game", "position", "start", "every", "venue", "place"]


@pytest.mark.parametrize(
    ("sent", "cause"),
    [({"start": "2026-03-01T19:00"}, "has passed"), ({"every": "week"}, "Give it a start time")],
)
def test_a_bad_time_creates_nothing(client, sent, cause):
    assert cause in client.post("/tournaments/new/", TOURNAMENT | sent).text
    assert not Tournament.objects.exists()


def repeating(organiser, every="week", start=TUESDAY):
    night = Tournament(name="Club night", game=GAME, venue="board", format="drop-in", boards=6)
    night.starts_rounds_itself = False
    return announce(night, organiser, NOW, start, every)


def sweep_daily(days):
    for day in range(days):
        for _twice in range(2):
            rounds.sweep(NOW + day * DAY)


def starts():
    times = RoundTime.objects.order_by("starts_at")
    return [f"{each.starts_at.astimezone(LONDON):%d %b %H:%M}" for each in times]


@pytest.mark.both_databases
def test_each_week_is_created_once_at_the_same_wall_time_but_for_those_skipped(organiser):
    first = repeating(organiser)
    set_repeat(first.pk, "week", [date(2026, 4, 7)], organiser, NOW)
    run("add_series", "Year", "--slug", "year", "--events", first.slug)
    Series.objects.update(takes_repeats=True)
    assert "tournaments.tasks.sweep" in sweeps_with_work(Repeat.objects.get().due_at)
    sweep_daily(30)
    assert starts() == ["17 Mar 19:00", "24 Mar 19:00", "31 Mar 19:00", "14 Apr 19:00"]
    latest = Tournament.objects.latest("pk")
    assert (latest.name, latest.boards) == ("Club night, 14 Apr 2026", 6)
    assert Series.objects.get().events.count() == 4


@pytest.mark.parametrize(
    ("day", "following"), [(17, ["21 Apr", "19 May"]), (31, ["28 Apr", "26 May"])]
)
def test_a_monthly_one_keeps_its_weekday_and_its_week(organiser, day, following):
    repeating(organiser, "month", TUESDAY.replace(day=day))
    sweep_daily(60)
    assert starts()[1:] == [f"{each} 19:00" for each in following]


def test_a_laptop_that_was_off_makes_tonights_event_and_no_past_one(organiser):
    repeating(organiser)
    rounds.sweep((TUESDAY + 21 * DAY).astimezone(UTC) + HOUR)
    assert starts() == ["17 Mar 19:00", "07 Apr 19:00"]


def test_a_deleted_one_stays_deleted_and_a_repeat_can_be_stopped(organiser, client):
    first = repeating(organiser)
    sweep_daily(6)
    events.delete(Tournament.objects.latest("pk").pk, organiser)
    sweep_daily(8)
    assert 'value="2026-03-31"' in client.get(f"{first.get_absolute_url()}times/").text
    client.post(f"{first.get_absolute_url()}repeat/", {"every": ""})
    sweep_daily(30)
    assert starts() == ["17 Mar 19:00"]


@pytest.mark.parametrize("days", [1, 2, 7])
@pytest.mark.parametrize("started", [timedelta(minutes=m) for m in (-463, 17, 203, 441)])
def test_a_leagues_deadlines_fall_at_sensible_hours(hall, days, started):
    league = hall(2, format="round-robin", window_days=days)
    rounds.start_round(league.pk, 1, league.by, NOW + started)
    booking = league.tables()[0].match.bookings.get()
    for moment in (booking.agree_by, booking.at, booking.latest):
        assert (moment.minute, 7 <= moment.astimezone(LONDON).hour <= 22) == (0, True)

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from games.play.forms.times import TimeForm
from games.players.models import Member
from games.players.times import when
from tests.support.bookings import booked
from tests.support.club import PASSWORD


@pytest.mark.parametrize(
    ("zone", "typed", "question", "meant"),
    [
        (
            "Europe/London",
            "2026-03-29T01:30",
            "skip 01:30",
            {"00:30, before": "00:30", "02:30, after": "01:30"},
        ),
        (
            "Europe/London",
            "2026-10-25T01:30",
            "comes twice",
            {"01:30, before": "00:30", "01:30, after": "01:30"},
        ),
        (
            "Australia/Lord_Howe",
            "2026-04-05T01:45",
            "comes twice",
            {"01:45, before": "14:45", "01:45, after": "15:15"},
        ),
    ],
)
def test_an_unclear_time_is_asked_about_and_never_guessed(zone, typed, question, meant):
    with timezone.override(zone):
        form = TimeForm({"at": typed})
        assert question in form.errors["at"][0]
        for key, (label, utc) in zip(form["at"].value().readings(), meant.items(), strict=True):
            assert label in str(form)
            answered = TimeForm({"at": typed, "at-reading": key})
            assert answered.is_valid()
            assert f"{answered.cleaned_data['at']:%H:%M}" == utc
            assert not TimeForm({"at": typed[:-1] + "1", "at-reading": key}).is_valid()


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "soon",
        "2026-03-29",
        "0001-01-01T00:00",
        "9999-12-31T23:59",
        "2026-02-30T10:00",
        "2026-03-01T10:00Z",
    ],
)
def test_what_is_not_a_local_time_is_refused(typed):
    assert TimeForm({"at": typed}).errors["at"]


def test_a_repeated_hour_is_shown_with_its_offset():
    shown = [
        when(datetime(2020, 10, 25, hour, 30, tzinfo=UTC), "Europe/London") for hour in (0, 1, 2)
    ]
    assert [each.partition(", ")[2] for each in shown] == [
        "01:30 London time (UTC+01:00)",
        "01:30 London time (UTC+00:00)",
        "02:30 London time",
    ]


def test_a_visitor_sees_their_browsers_zone_and_keeps_it_on_signing_up(client, ann, bob):
    path = booked(ann, bob).times_url
    for zone, shown in (("../../etc/passwd", "19:00 UTC"), ("Asia/Tokyo", "04:00 Tokyo time")):
        client.cookies["sheepclub_zone"] = zone
        assert shown in client.get(path).text
    client.post("/sign-up/", {"name": "Dee", "password": PASSWORD})
    assert Member.objects.get(name="Dee").time_zone == "Asia/Tokyo"


@pytest.mark.parametrize(
    ("zone", "is_marked"),
    [
        ("Asia/Baku", True),
        ("Europe/Moscow", False),
        ("Pacific/Noumea", True),
        ("Pacific/Fiji", False),
    ],
)
def test_a_time_from_23_to_7_for_either_player_is_marked(client, ann, bob, zone, is_marked):
    Member.objects.filter(pk=bob.pk).update(time_zone=zone)
    path = booked(ann, bob).times_url
    for viewer in (ann, bob):
        client.force_login(viewer)
        assert ("at night" in client.get(path).text) == is_marked

"""A league of four weeks, across zones and a change of the clocks, which no organiser chases."""

import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from games.play.models import Booking, Match
from games.players.models import Club, Member
from sheepclub.celery import app
from sheepclub.due_work import sweeps_with_work
from tests.support.club import new_member, play_leg
from tests.support.notices import signed_in
from tests.support.visitor import TOURNAMENT
from tournaments.models import Tournament

# Each one's zone, and the hours that they paint on every day. Sid does nothing at all.
PLAYERS = {
    "Ann": ("Europe/London", range(18, 22)),
    "Bob": ("America/New_York", range(12, 17)),
    "Cat": ("Europe/Paris", range(19, 23)),
    "Dev": ("Asia/Kolkata", range(20, 24)),
    "Eve": ("Europe/Lisbon", range(15, 21)),
    "Sid": ("Europe/London", ()),
}
# New York's clocks go forward on the 8th, and Europe's on the 29th.
START = datetime(2026, 3, 5, 9, tzinfo=UTC)


def submit(client, path, action):
    """As a browser sends the form: with all that is ticked."""
    form = re.search(f'<form[^>]*action="([^"]*{action})".*?</form>', client.get(path).text, re.S)
    if form:
        client.post(form[1], {"at": re.findall(r'name="at" value="([^"]+)" checked', form[0])})
    return bool(form)


class Season:
    def __init__(self, inbox):
        self.inbox, self.mail, self.taps = inbox, [], Counter()
        self.members = {name: new_member(name, f"{name}@example.org") for name in PLAYERS}
        self.phones = {name: signed_in(each) for name, each in self.members.items()}

    def run_jobs(self):
        for _look in range(10):
            due = sweeps_with_work(timezone.now()) - {"games.live.tasks.relay"}
            for task in sorted(due):
                app.tasks[task].delay().get()
            if not (self.read_mail() or due):
                return
        raise AssertionError(f"{due} never finish")

    def read_mail(self):
        arrived = self.inbox()
        for mail in arrived:
            name, subject = mail["to"][:3], mail["subject"].partition("] ")[2]
            self.mail.append((name, subject))
            path = re.search(r"http://testserver(/\S+)", mail.get_content())[1]
            if name != "Sid" and "Agree a time" in subject:
                self.taps[name, path] += submit(self.phones[name], path, "/offer/")
            elif name != "Sid" and path.startswith("/answer/"):
                # Signed in nowhere.
                phone = Client()
                choice = re.search(r'name="time" value="(\d+)"', phone.get(path).text)[1]
                page = phone.post(path, {"time": choice}, follow=True).text
                self.taps[name, re.search(r"/matches/\d+/times/", page)[0]] += 1
        return arrived

    def play(self):
        for booking in Booking.objects.filter(stage="open"):
            match = booking.match
            come = sorted({str(each) for each in match.read_players()} - {"Sid"})
            for name in come:
                submit(self.phones[name], match.times_url, "/arrive/")
            for _leg in range(2 * (len(come) == 2)):
                play_leg(match, self.members[come[0]], timezone.now())


@pytest.mark.slow
def test_four_weeks_with_one_silent_player(organiser, inbox):
    Club.objects.update(time_zone="Europe/London")
    app.loader.import_default_modules()
    with time_machine.travel(START - timedelta(days=1), tick=False) as clock:
        season, desk = Season(inbox), signed_in(organiser)
        settings = {"name": "League", "format": "swiss", "rounds_planned": 4, "window_days": 7}
        path = desk.post("/tournaments/new/", TOURNAMENT | settings | {"grace_0": 600}).url
        weekly = {"form": "repeat", "every_0": 7, "every_1": 86400, "count": 4}
        desk.post(f"{path}times/", weekly | {"starts_at": f"{START:%Y-%m-%dT%H:%M}"})
        for name, (zone, hours) in PLAYERS.items():
            Member.objects.filter(name=name).update(time_zone=zone)
            week = [24 * day + hour for day in range(7) for hour in hours]
            season.phones[name].post("/account/week/", {"hours": week})
            season.phones[name].post(f"{path}join/")

        was_flagged = False
        while timezone.now() < START + timedelta(days=29):
            clock.shift(timedelta(minutes=30))
            season.run_jobs()
            season.play()
            if not was_flagged and organiser.notices.filter(kind="missed-twice").exists():
                was_flagged = "Missed two matches in a row" in desk.get("/desk/").text

    event = Tournament.objects.get()
    assert (event.status, event.rounds.count(), was_flagged) == ("finished", 4, True)
    assert not event.log.filter(by=organiser, at__gte=START).exists()
    silent = Match.objects.filter(participants__member__name="Sid")
    assert Counter(silent.values_list("status", flat=True)) == {"forfeited": 4}
    played = Match.objects.exclude(pk__in=silent)
    assert Counter(played.values_list("status", "bookings__is_agreed")) == {("finished", True): 8}
    assert (len(season.taps), set(season.taps.values())) == (20, {1})
    assert max(each.ended_at for each in Match.objects.all()) > datetime(2026, 3, 29, 1, tzinfo=UTC)
    for booking in Booking.objects.all():
        for player in booking.match.read_players():
            zone, hours = PLAYERS[str(player)]
            hour = booking.at.astimezone(ZoneInfo(zone)).hour
            assert 7 <= hour < 23 or hour in hours
    reminded = Counter(
        (name, text[:9]) for name, text in season.mail if re.search(" by \\w{3} \\d", text)
    )
    assert {key: count for key, count in reminded.items() if key[0] == "Sid"} == {
        ("Sid", "Your matc"): 4,
        ("Sid", "Last call"): 4,
    }
    placings = {name: text for name, text in season.mail if "is over. You finished" in text}
    assert placings["Ann"] == "League is over. You finished 1st"
    assert len(placings) == 5

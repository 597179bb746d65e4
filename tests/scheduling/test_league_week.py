"""Two members in different zones, through the pages and the tasks, as the clocks change."""

import re
from datetime import UTC, datetime

import pytest
import time_machine

from games.play.models import Match
from games.players.models import Club
from sheepclub.celery import PERIODS, app
from tests.support.club import GAME, new_member, play_leg
from tests.support.commands import as_json
from tests.support.notices import signed_in
from tests.support.visitor import TOURNAMENT


def press(client, path, pattern):
    client.post(re.search(f'action="({pattern})"', client.get(path).text)[1])


@pytest.mark.slow
def test_from_a_proposal_to_the_rating_change(organiser, inbox):
    Club.objects.update(time_zone="Europe/London")
    app.loader.import_default_modules()
    with time_machine.travel(datetime(2026, 3, 20, tzinfo=UTC), tick=False) as clock:

        def mail_at(*moment):
            clock.move_to(datetime(2026, 3, *moment, tzinfo=UTC))
            for task in [*PERIODS, *PERIODS]:
                if not task.endswith("relay"):
                    app.tasks[task].delay().get()
            return sorted((each["to"][:3], each["subject"].partition("] ")[2]) for each in inbox())

        members = [new_member(name, f"{name.lower()}@example.org") for name in ("Ann", "Bob")]
        desk, ann, bob = map(signed_in, [organiser, *members])
        bob.post(
            "/account/",
            {"name": "Bob", "email": "bob@example.org", "time_zone": "America/New_York"},
        )
        settings = {"name": "League", "format": "round-robin", "window_days": 7, "grace_0": 600}
        league = desk.post("/tournaments/new/", TOURNAMENT | settings).url
        for client in (ann, bob):
            client.post(f"{league}join/")
        weekly = {"form": "repeat", "every_0": 7, "every_1": 86400, "count": 1}
        desk.post(f"{league}times/", weekly | {"starts_at": "2026-03-25T09:00"})
        assert mail_at(25, 9) == [
            ("ann", "League: you play Bob. Agree a time"),
            ("bob", "League: you play Ann. Agree a time"),
        ]

        # London's clocks go forward early on the 29th. New York's went three weeks before.
        match = Match.objects.get()
        times = match.times_url
        assert "Agree a time" in ann.get("/").text.partition("Needs you now")[2]
        ann.post(times, {"leg": 1, "leg1-at": "2026-03-28T19:00", "leg1-note": "After tea?"})
        assert "For Bob: Sat 28 Mar, 15:00 New York time" in ann.get(times).text
        assert mail_at(25, 10) == [("bob", "Ann proposes Sat 28 Mar, 15:00 New York time")]
        bob.post(times, {"leg": 1, "leg1-at": "2026-03-29T14:00"})
        assert mail_at(25, 11) == [("ann", "Bob proposes Sun 29 Mar, 19:00 London time")]
        press(ann, times, r"/proposals/\d+/accept/")
        ann.post(times, {"leg": 2, "leg2-at": "2026-03-30T19:00"})
        press(bob, times, r"/proposals/\d+/accept/")
        assert len(mail_at(25, 12)) == 5
        assert "Sun 29 Mar, 14:00 New York" in bob.get("/").text.partition("Your next matches")[2]

        assert mail_at(28, 17, 59) == []
        assert mail_at(28, 18) == [
            ("ann", "Leg one against Bob is in a day, on Sun 29 Mar, 19:00 London time"),
            ("bob", "Leg one against Ann is in a day, on Sun 29 Mar, 14:00 New York time"),
        ]
        for leg, day in ((1, 29), (2, 30)):
            assert ["is in 15 minutes" in text for _to, text in mail_at(day, 17, 45)] == [True] * 2
            mail_at(day, 18)
            for client in (ann, bob):
                press(client, times, r"/matches/\d+/arrive/")
            start = datetime(2026, 3, day, 18, tzinfo=UTC)
            assert match.games.get(leg=leg).started_at == start
            play_leg(match, members[1], start)
            assert [text[-11:] for _to, text in mail_at(day, 18, 1)] == ["has started"] * 2
        mail_at(30, 19)

        ladder = [(each["name"], each["rating"]) for each in as_json("ladder", GAME)]
        assert ladder == [("Bob", 1540), ("Ann", 1460)]
        assert "Final standings" in desk.get(league).text

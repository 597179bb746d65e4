"""SQLite limits the depth of an expression to 1,000, which a chain of ORs reaches."""

import pytest
from django.urls import reverse

from games.play.engagements import engagements_of
from games.players.actions import tokens
from games.players.models import Member
from tests.support.club import NOW
from tests.support.events import Hall
from tournaments.actions import rounds
from tournaments.models import Entry, Table
from tournaments.pairing.plans import Plan, Seating

FIELD = 2000


@pytest.mark.slow
def test_every_page_shows_the_largest_field(organiser, client, monkeypatch):
    hall = Hall(organiser, 0, window_days=7)
    members = Member.objects.bulk_create(Member.without_login(f"P{n}", NOW) for n in range(FIELD))
    Entry.objects.bulk_create(Entry(tournament_id=hall.pk, member=each) for each in members)
    in_order = Plan(tuple(Seating((n, n + 1)) for n in range(1, FIELD, 2)))
    monkeypatch.setattr(rounds, "plan_without_stalling", lambda *situation: in_order)
    hall.start()
    assert Table.objects.count() == FIELD // 2
    assert {len(each) for each in engagements_of(members, NOW).values()} == {1}

    slug, last = hall.tournament.slug, f"P{FIELD - 1}"
    client.force_login(organiser)
    paths = [reverse(name, args=[slug]) for name in ("tournament", "projector", "results")]
    paths += [reverse("sheet", args=[slug, "names"]), f"/api/v1/tournaments/{slug}/rounds/1"]
    headers = {"Authorization": f"Bearer {tokens.issue(organiser, 'x', ['read'], NOW)}"}
    assert [path for path in paths if last not in client.get(path, headers=headers).text] == []
    assert client.get("/calendar.ics").status_code == 200

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.players import namesakes
from games.players.actions.roster import add_member
from games.players.models import Member
from tests.support.club import PASSWORD
from tests.support.events import Hall


@pytest.mark.both_databases
def test_signing_up_under_an_imported_name_is_put_to_the_organiser(client, organiser):
    record = add_member("Zoé Smith", organiser, now := timezone.now())
    page = Client().post("/sign-up/", {"name": "zoe smith", "password": PASSWORD}, follow=True)
    assert "already has a record in this name" in page.text
    newcomer = Member.objects.get(name="zoe smith")
    assert namesakes.unclaimed(now + timedelta(days=31)) == []
    client.force_login(organiser)
    link = f"/members/{record.pk}/merge/?duplicate={newcomer.pk}"
    assert link in client.get("/desk/").text
    assert f'value="{newcomer.pk}" selected' in client.get(link).text
    client.post(link, {"duplicate": newcomer.pk})
    assert "The same person?" not in client.get("/desk/").text


def test_a_slip_at_the_desk_is_pointed_out(client, organiser):
    add_member("Ann Smith", organiser, timezone.now())
    path = f"{Hall(organiser, 0).tournament.get_absolute_url()}walk-in/"
    client.force_login(organiser)

    def said(name):
        return client.post(path, {"name": name}, follow=True).text

    assert "Ann Smit is in. They are a new member. Did you mean Ann Smith?" in said("Ann Smit")
    assert "new member." not in said("Ann Smith")
    assert namesakes.lookalikes(["Anne Jones", "Ann Smyth"]) == [("Ann Smyth", "Ann Smith")]
    assert namesakes.lookalikes(["Ánn Smith"]) == [("Ánn Smith", "Ann Smith")]

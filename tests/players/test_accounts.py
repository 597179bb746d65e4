import re
from html import unescape

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from games.players.actions import roster
from games.players.actions.club import setup_token
from games.players.models import Club, Member
from games.rules.errors import Refused
from tests.support.club import PASSWORD, new_member

CLUB = {"club-name": "Fold", "club-joining": "open", "club-time_zone": "Europe/Paris"}


def sign_up(name, path="/sign-up/", **fields):
    return Client().post(path, {"name": name, "password": PASSWORD} | fields)


def signs_in(who, password=PASSWORD):
    client = Client()
    client.post("/sign-in/", {"username": who, "password": password})
    return get_user(client).is_authenticated


@pytest.mark.both_databases
def test_only_the_printed_link_sets_up_the_club_and_only_once(db, client):
    assert "one-time link" in sign_up("Early").text
    assert sign_up("Guess", "/setup/guess/", **CLUB).status_code == 403
    assert sign_up("Olive", f"/setup/{setup_token()}/", **CLUB).status_code == 302
    assert sign_up("Second", f"/setup/{setup_token()}/", **CLUB).status_code == 403
    assert [(each.name, each.is_organiser) for each in Member.objects.all()] == [("Olive", True)]
    assert Club.objects.get().name == "Fold"


def test_a_member_signs_in_by_name_or_email_however_it_is_typed(organiser):
    sign_up("  Zoe\u0308   Müller ", email="Zoe@example.org")
    assert Member.objects.filter(name="Zoë Müller").exists()
    assert signs_in("zoë müller ")
    assert signs_in("ZOE@example.org")
    assert not signs_in("Zoë Müller", "wrong")
    assert not signs_in("nobody")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "OLIVE"}, "already called"),
        ({"name": "Ｏlive\u200d"}, "already called"),
        ({"name": "New", "email": "OLIVE@example.org"}, "uses that email"),
        ({"name": "Ann\u202e"}, "U+202E"),
        ({"name": "???"}, "at least one letter"),
        ({"name": "x" * 61}, "at most 60"),
        ({"name": "New", "password": "password"}, "too common"),
    ],
)
def test_a_bad_sign_up_says_why(organiser, fields, cause):
    assert cause in sign_up(**fields).text
    assert Member.objects.count() == 1


def test_under_approval_a_newcomer_waits_for_an_organiser(client, organiser):
    Club.objects.update(joining="approval")
    sign_up("Ann")
    sign_up("Spam")
    assert "Ann" not in client.get("/members/").text
    ann, spam = Member.objects.filter(status="pending")
    client.force_login(organiser)
    client.post(f"/members/{ann.pk}/approve/")
    client.post(f"/members/{spam.pk}/decline/")
    client.post(f"/members/{ann.pk}/decline/")
    assert [(each.name, each.status) for each in Member.objects.all()] == [
        ("Ann", "active"),
        ("Olive", "active"),
    ]


def test_by_invitation_each_use_of_a_link_lets_one_in(organiser):
    Club.objects.update(joining="invitation")
    link = roster.invite("", 1, organiser, timezone.now()).get_absolute_url()
    expired = roster.invite("", 1, organiser, timezone.now() - roster.INVITATION_LIFE)
    assert "by invitation" in sign_up("Uninvited").text
    assert sign_up("Late", expired.get_absolute_url()).status_code == 403
    assert "already called" in sign_up("Olive", link).text
    assert sign_up("Ann", link).status_code == 302
    assert sign_up("Bob", link).status_code == 403
    assert [each.name for each in Member.objects.active()] == ["Ann", "Olive"]


def test_organisers_appoint_others_and_one_always_remains(organiser, ann):
    with pytest.raises(Refused, match="Only an organiser"):
        roster.set_organiser(ann, True, by=ann)
    with pytest.raises(Refused, match="needs an organiser"):
        roster.set_organiser(organiser, False, by=organiser)
    roster.set_organiser(ann, True, by=organiser)
    roster.set_organiser(organiser, False, by=organiser)
    assert list(Member.objects.filter(is_organiser=True)) == [ann]


def test_an_organisers_reset_link_works_once(client, organiser, ann):
    client.force_login(organiser)
    page = client.get(f"/members/{ann.pk}/reset-link/").text
    link = re.search(r"http://testserver(/password/[^<]+)", page)[1]
    phone = Client()
    phone.post(phone.get(link).url, {"new_password1": "new fleece", "new_password2": "new fleece"})
    assert get_user(phone) == ann
    assert signs_in("Ann", "new fleece")
    assert "has been used" in Client().get(link, follow=True).text


def test_the_reset_form_does_not_tell_who_is_a_member(client, organiser, settings, mailoutbox):
    settings.MAIL_CONFIGURED = True
    new_member("A & B", "ab@example.org")
    for who in ("a & b", "nobody@example.org"):
        page = client.post("/password/forgotten/", {"who": who}, follow=True)
        assert "If we have an email" in page.text
    assert [mail.to for mail in mailoutbox] == [["ab@example.org"]]
    assert mailoutbox[0].body.startswith("Hello A & B,")


def test_without_a_mail_server_the_reset_page_points_to_an_organiser(client, organiser):
    assert "Ask an organiser" in client.get("/password/forgotten/").text


def test_a_member_without_a_login_cannot_sign_in_and_blocks_no_name(organiser):
    roster.add_member("Walter", organiser, timezone.now())
    assert not signs_in("Walter")
    assert sign_up("Walter").status_code == 302


def test_a_member_changes_their_name(client, ann, bob):
    client.force_login(ann)
    assert "already called bob" in unescape(client.post("/account/", {"name": "bob"}).text)
    client.post("/account/", {"name": "Annie"})
    assert signs_in("annie")


def test_signing_up_never_leads_off_the_site(organiser):
    assert sign_up("Ann", "/sign-up/?next=/ladders/").url == "/ladders/"
    assert sign_up("Bob", "/sign-up/?next=//example.org/").url == "/"


def test_members_sort_and_are_found_without_regard_to_accents(client, organiser):
    for name in ("Zed", "Émile", "ada"):
        new_member(name)
    assert [each.name for each in Member.objects.all()] == ["ada", "Émile", "Olive", "Zed"]
    assert "Émile" in client.get("/members/?q=emi").text


def test_each_member_without_a_login_gets_one_slip_and_claims_their_record(organiser, client):
    dot, _eve = (roster.add_member(name, organiser, timezone.now()) for name in ("Dot", "Eve <b>"))
    client.force_login(organiser)
    client.post(f"/members/{dot.pk}/invite/")
    printed = dot.claims.get()
    assert "the one member who has none" in client.get("/desk/invitations/claims/").text
    for _twice in range(2):
        page = client.post("/desk/invitations/claims/", follow=True).text
    assert re.findall("<h2>(.*)</h2>", page) == ["Eve &lt;b&gt;", "Dot"]
    assert printed.token in page
    Client().post(
        printed.get_absolute_url(), {"name": "Dot", "password": PASSWORD, "time_zone": "UTC"}
    )
    assert Member.objects.get(pk=dot.pk).login == "dot"
    assert printed.token not in client.get("/desk/invitations/claims/").text

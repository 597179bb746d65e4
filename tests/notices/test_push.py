"""Web Push, against a stand-in that decrypts what it is sent."""

from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse

from games.notices import web_push
from games.notices.actions import preferences, pushing, telling
from games.notices.models import Push, Subscription
from games.play.actions import proposals
from games.players.models import Member
from sheepclub import environment
from tests.support.bookings import DAY, HOUR, booked
from tests.support.club import NOW, PASSWORD, after
from tests.support.notices import signed_in
from tests.support.push_service import HANG, push_service


@pytest.fixture
def service(tls, settings):
    settings.SITE_URL = "https://club.example.org:8443"
    with push_service(tls) as service, time_machine.travel(NOW, tick=False):
        settings.PUSH_SERVICES = [service.host]
        # The certificate is checked by OpenSSL, which keeps the real time.
        yield service


def subscribe(member, service, **changes):
    phone = signed_in(member)
    phone.answer = phone.post("/account/push/on/", service.new_browser() | changes, follow=True)
    return phone


def tell(member, kind="approved"):
    telling.tell([Member.objects.get(pk=member.pk)], kind, "/", NOW)


def test_each_browser_gets_the_notice_once_as_text_in_its_members_language(service, ann, bob):
    match = booked(ann, bob)
    phones = [subscribe(bob, service) for _each in range(2)]
    Member.objects.filter(pk=bob.pk).update(language="fr", time_zone="Europe/Paris")
    proposals.propose(match.pk, ann.pk, 1, NOW + 5 * HOUR, '<b>"Tea"</b>', NOW)
    for _sweep in range(2):
        pushing.sweep(NOW)
    one, other = service.received
    assert one.told == other.told
    assert one.told["body"].startswith("Ann propose ")
    assert one.told["body"].endswith('01:00 heure de Paris\n<b>"Tea"</b>')
    assert one.told["path"].startswith("/answer/")
    assert (one.ttl, one.claims["sub"]) == (5 * 3600, "https://club.example.org")
    assert one.key == phones[0].post("/account/push/key/").json()["key"]


def test_each_service_gets_claims_of_its_own(service, tls, settings, ann):
    with push_service(tls) as second:
        settings.PUSH_SERVICES.append(second.host)
        for each in (service, second):
            subscribe(ann, each)
        tell(ann)
        pushing.sweep(NOW)
        for each in (service, second):
            assert [got.claims["aud"] for got in each.received] == [f"https://{each.host}"]


def test_it_goes_by_topic_and_not_for_what_has_been_seen_or_taken_back(service, ann):
    subscribe(ann, service)
    preferences.choose(ann, [], [], ["move", "rematch", "challenged"])
    for kind in ("approved", "your-move", "rematch", "accepted"):
        tell(ann, kind)
    pushing.sweep(NOW)
    ann.notices.filter(kind="rematch").update(is_seen=True)
    telling.retract([ann.pk], ["accepted"], "/")
    pushing.sweep(after(5))
    assert [each.told["body"][:9] for each in service.received] == ["Your move"]
    assert not Push.objects.exists()


@pytest.mark.parametrize(
    ("status", "tries", "is_kept"),
    [
        (404, 1, False),
        (410, 1, False),
        (400, 1, True),
        (403, 1, True),
        (429, 2, True),
        (503, 2, True),
        (HANG, 2, True),
    ],
)
@pytest.mark.slow
def test_what_follows_each_answer(service, ann, monkeypatch, status, tries, is_kept):
    monkeypatch.setattr(web_push, "TIME_OUT_SECONDS", 1 if status == HANG else 60)
    subscribe(ann, service)
    service.answers.append((status, {}))
    tell(ann)
    for now in (NOW, after(29), NOW + HOUR, NOW + DAY):
        pushing.sweep(now)
        assert len(service.received) == (tries if now > after(29) else 1)
    assert (Subscription.objects.exists(), Push.objects.exists()) == (is_kept, False)


def test_a_service_that_asks_for_a_pause_is_left_alone_that_long(service, ann, bob):
    for member in (ann, bob):
        subscribe(member, service)
        tell(member)
    service.answers.append((429, {"Retry-After": "600"}))
    for seconds, count in ((0, 1), (599, 1), (600, 3)):
        pushing.sweep(after(seconds))
        assert len(service.received) == count


def test_one_that_always_fails_is_given_up(service, ann):
    subscribe(ann, service)
    service.answers += [(500, {})] * 10
    tell(ann)
    for step in range(9):
        pushing.sweep(NOW + timedelta(hours=5 * step))
    assert (len(service.received), Push.objects.exists()) == (6, False)


def test_a_redirect_is_not_followed(service, tls, ann):
    with push_service(tls) as elsewhere:
        subscribe(ann, service)
        service.answers.append((307, {"Location": elsewhere.new_browser()["endpoint"]}))
        elsewhere.browsers = service.browsers
        tell(ann)
        pushing.sweep(NOW)
        assert (len(service.received), elsewhere.received, Push.objects.count()) == (1, [], 0)


def test_a_service_that_has_left_the_list_is_sent_nothing(service, settings, ann):
    subscribe(ann, service)
    tell(ann)
    settings.PUSH_SERVICES = []
    pushing.sweep(NOW)
    assert (service.received, Subscription.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("endpoint", "is_taken"),
    [
        ("https://push.example/a:b?c=d", True),
        ("https://eu.web.example/a", True),
        ("http://push.example/a", False),
        ("https://push.example:444/a", False),
        ("https://notweb.example/a", False),
        ("https://push.example.test/a", False),
        ("https://push.example@other.test/a", False),
        ("https://other.test\\.web.example/a", False),
        ("https://other.test#.web.example/a", False),
        ("https://push.example/a\nb", False),
    ],
)
def test_only_https_at_a_listed_host_is_saved(service, settings, ann, endpoint, is_taken):
    settings.PUSH_SERVICES = ["push.example", ".web.example"]
    page = subscribe(ann, service, endpoint=endpoint).answer.text
    assert (Subscription.objects.exists(), "does not send to" in page) == (is_taken, not is_taken)


@pytest.mark.parametrize(
    "bad", [{"p256dh": "BAAA"}, {"auth": "AAAA"}, {"auth": "é"}, {"auth": "A"}]
)
def test_keys_that_are_none_are_refused(service, ann, bad):
    assert "keys cannot be read" in subscribe(ann, service, **bad).answer.text
    assert not Subscription.objects.exists()


def test_the_list_of_services_comes_from_a_variable(monkeypatch):
    assert ".push.apple.com" in environment.push_services()
    monkeypatch.setenv("SHEEPCLUB_PUSH_SERVICES", "Push.example, .web.example:8443")
    assert environment.push_services() == ["push.example", ".web.example:8443"]
    monkeypatch.setenv("SHEEPCLUB_PUSH_SERVICES", "https://push.example")
    with pytest.raises(Exception, match="is not a host's name"):
        environment.push_services()


def test_signing_out_and_a_new_password_end_those_browsers_pushes(service, ann):
    out, lost, own = (subscribe(ann, service) for _each in range(3))
    out.post("/sign-out/")
    assert Subscription.objects.count() == 2
    new = dict.fromkeys(("new_password1", "new_password2"), "another long fleece")
    own.post(reverse("password-change"), {"old_password": PASSWORD, **new})
    assert Subscription.objects.get().pk == own.session["push"] != lost.session["push"]


def test_a_browser_that_changes_hands_gets_nothing_of_its_last_member(service, ann, bob):
    browser = service.new_browser()
    signed_in(ann).post("/account/push/on/", browser)
    tell(ann)
    signed_in(bob).post("/account/push/on/", browser)
    pushing.sweep(NOW)
    assert (service.received, Subscription.objects.get().member) == ([], bob)

"""Unsubscribing, subjects, TLS, and the organiser's test, against real servers on loopback."""

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.test import Client
from django.utils import timezone
from environ import Env

from benchmarks.servers import free_port
from games.notices.actions import mailing, news, telling
from games.notices.models import NewsItem
from games.players.models import Club, Member
from tests.support.club import new_member
from tests.support.notices import broadcast_all, signed_in


def tell(member, kind="appointed", **facts):
    telling.tell([member], kind, "/", timezone.now(), **facts)
    mailing.sweep()


def test_one_click_stops_one_topic_and_opening_the_link_does_not(organiser, inbox):
    Club.objects.update(is_private=True)
    tell(organiser)
    [mail] = inbox()
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link, program = mail["List-Unsubscribe"].strip("<> "), Client(enforce_csrf_checks=True)
    assert link in mail.get_content()
    assert "Stop this mail" in program.get(link).text
    tell(organiser)
    assert len(inbox()) == 1
    assert program.post(link.replace(".club.", ".news.")).status_code == 404
    for _press in range(2):
        assert program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    tell(organiser)
    tell(organiser, "called-off")
    assert [each["subject"][-6:] for each in inbox()] == ["is off"]
    program.post(link, {"again": ""})
    tell(organiser)
    assert len(inbox()) == 1


def test_a_guardian_unsubscribes_only_themselves(organiser, inbox, client):
    Member.objects.filter(pk=new_member("Jo", "jo@example.org").pk).update(
        guardian_email="g@example.org"
    )
    tell(junior := Member.objects.get(name="Jo"))
    client.post(
        {each["to"]: each for each in inbox()}["g@example.org"]["List-Unsubscribe"].strip("<> ")
    )
    tell(junior)
    assert [each["to"] for each in inbox()] == ["jo@example.org"]


@pytest.mark.parametrize(
    "name", ["=?utf-8?q?Olive?=", "é =?utf-8?b?QQ==?=", "=?utf-8?q?=0D=0ABcc:_x?= " * 6 + "z"]
)
def test_a_name_that_looks_like_an_encoded_word_is_read_as_typed(organiser, inbox, name):
    tell(organiser, who=name)
    assert [each["subject"] for each in inbox()] == [
        f"[Test Club] {name} has made you an organiser"
    ]


def test_an_announcement_is_mailed_whole_and_behind_other_mail(organiser, inbox):
    text = "<b>Cake</b> & tea. " * 100
    news.post(NewsItem(title="Fête", text=text, place="The barn"), organiser, timezone.now())
    broadcast_all(timezone.now())
    tell(organiser)
    urgent, bulk = inbox()
    assert (urgent["subject"][-9:], bulk["subject"]) == (
        "organiser",
        "[Test Club] Announcement: Fête",
    )
    assert f"The barn\n\n{text}" in bulk.get_content().replace("\r", "")


class Postbox:
    def __init__(self):
        self.received, self.answer = [], "250 Queued as 7F3A"

    async def handle_DATA(self, server, session, envelope):
        self.received.append(server.transport.get_extra_info("ssl_object").version())
        return self.answer


@pytest.fixture(params=["smtp+tls", "smtp+ssl"])
def secure(request, tls, settings):
    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password == b"p@ss", handled=False)

    postbox, port = Postbox(), free_port()
    starts_tls = {"tls_context": tls, "require_starttls": True}
    way = starts_tls if request.param == "smtp+tls" else {"ssl_context": tls}
    server = Controller(
        postbox, "127.0.0.1", port, authenticator=check, auth_require_tls=False, **way
    )
    server.start()
    settings.MAIL_CONFIGURED = True
    for name, value in Env.email_url_config(
        f"{request.param}://club:p%40ss@127.0.0.1:{port}"
    ).items():
        setattr(settings, name, value)
    yield postbox
    server.stop()


def press_test(organiser):
    return signed_in(organiser).post("/desk/status/test-mail/", follow=True).text


def test_mail_goes_over_tls_and_the_test_shows_the_servers_answer(organiser, secure, settings):
    tell(organiser)
    assert "The server answered: 250 Queued as 7F3A" in press_test(organiser)
    assert secure.received == ["TLSv1.3"] * 2
    secure.answer = "550 <b>Sender</b> refused"
    assert "not sent: 550 &lt;b&gt;Sender&lt;/b&gt; refused" in press_test(organiser)
    settings.EMAIL_HOST_PASSWORD = "wrong"
    assert "not sent: 535 " in press_test(organiser)


def test_nothing_goes_to_a_server_whose_certificate_is_not_trusted(organiser, secure, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    tell(organiser)
    assert "CERTIFICATE_VERIFY_FAILED" in press_test(organiser)
    assert (secure.received, organiser.notices.get().mail_due_at is not None) == ([], True)


def test_the_status_page_warns_of_no_sender_and_no_port(organiser, settings, monkeypatch):
    desk = signed_in(organiser)
    assert "Send a test mail" not in desk.get("/desk/status/").text
    settings.MAIL_CONFIGURED = True
    settings.EMAIL_PORT = Env.email_url_config("smtp+tls://mail.example")["EMAIL_PORT"]
    page = desk.get("/desk/status/").text
    assert ("EMAIL_FROM is not set" in page, "names no port" in page) == (True, True)
    settings.EMAIL_PORT = 587
    monkeypatch.setenv("EMAIL_FROM", "club@example.org")
    assert "EMAIL_" not in desk.get("/desk/status/").text

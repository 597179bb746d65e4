import re

import pytest
from aiosmtpd.controller import Controller
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from benchmarks.servers import free_port
from games.notices.actions import mailing
from games.notices.models import Notice
from games.players.models import Member
from tests.support.bookings import HOUR, offer
from tests.support.club import NOW, PASSWORD, new_member


class Refuser:
    step, reply, tries = "", "", 0

    def answer(self, step):
        self.tries += step == self.step
        return self.reply if step == self.step else "250 OK"

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return self.answer("sender")

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.answer("recipient")

    async def handle_DATA(self, server, session, envelope):
        return self.answer("text")


@pytest.fixture
def refuser(settings):
    server = Controller(Refuser(), hostname="127.0.0.1", port=free_port())
    settings.MAIL_CONFIGURED = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    server.start()
    yield server.handler
    server.stop()


def forget_password(client, who):
    client.post("/password/forgotten/", {"who": who})


@pytest.mark.parametrize("step", ["recipient", "text"])
@pytest.mark.parametrize(("reply", "tries"), [("550 Never", 1), ("451 Later", 2)])
def test_a_reset_mail_is_tried_again_only_if_that_could_help(
    client, organiser, refuser, step, reply, tries
):
    refuser.step, refuser.reply = step, reply
    forget_password(client, "Olive")
    mailing.sweep(timezone.now() + HOUR)
    assert refuser.tries == tries


def test_status_counts_a_reset_mail_that_is_failing(client, organiser, refuser):
    refuser.step, refuser.reply = "recipient", "451 Later"
    client.force_login(organiser)
    forget_password(Client(), "Olive")
    assert "1 waiting or being retried" in client.get("/desk/status/").text


@pytest.mark.parametrize("who", ["walter", "W@example.org"])
def test_an_imported_member_who_asks_is_sent_their_claim_link(client, organiser, inbox, who):
    walter = Member.objects.create(name="Walter", email="w@example.org")
    forget_password(client, who)
    [mail] = inbox()
    link = re.search(r"http://\S+", mail.get_content())[0]
    client.post(link, {"name": "Walter", "password": PASSWORD})
    assert (mail["to"], get_user(client)) == (walter.email, walter)


@pytest.mark.parametrize(
    ("step", "reply", "tried", "waiting"),
    [
        ("recipient", "550 No such user", 2, 0),
        ("text", "554 Spam", 2, 0),
        ("recipient", "450 Greylisted", 2, 2),
        ("sender", "530 Sign in first", 1, 2),
    ],
)
def test_a_notice_waits_unless_it_is_itself_refused(refuser, ann, step, reply, tried, waiting):
    refuser.step, refuser.reply = step, reply
    for name in ("dee", "eve"):
        offer(ann, new_member(name, f"{name}@example.org"))
    mailing.sweep(NOW)
    assert (refuser.tries, Notice.objects.exclude(mail_due_at=None).count()) == (tried, waiting)

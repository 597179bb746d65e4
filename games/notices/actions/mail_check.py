"""Finding out whether the mail server works."""

import os
from email.utils import parseaddr
from smtplib import SMTPResponseException
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.utils.translation import gettext as _

from games.players import limits
from games.players.mail import as_subject
from games.players.models import Member, club_settings
from games.players.permissions import require_organiser
from games.rules.errors import Refused


def mail_warnings() -> list[str]:
    found = []
    if settings.MAIL_CONFIGURED and not os.environ.get("EMAIL_FROM"):
        found.append(_("EMAIL_FROM is not set, and most servers refuse mail with no real sender."))
    if settings.MAIL_CONFIGURED and not settings.EMAIL_PORT:
        found.append(
            _("EMAIL_URL names no port. It is usually 587 for smtp+tls and 465 for smtp+ssl.")
        )
    return found


def send_test_mail(by: Member) -> str:
    """To the organiser's own address. It returns the server's answer, or refuses with it."""
    require_organiser(by)
    if not settings.MAIL_CONFIGURED:
        raise Refused(_("This site has no mail server, so it sends no email."))
    if not by.email:
        raise Refused(_("Add an email to your account, for the test to go to."))
    limits.TEST_MAILS.count(by.pk)
    subject = as_subject(f"[{club_settings()}] " + _("Test mail"))
    mail = EmailMessage(subject, _("The club’s site can send mail."), to=[by.email])
    try:
        with get_connection() as backend:
            return _converse(backend, mail)
    except (OSError, ValueError) as error:
        is_reply = isinstance(error, SMTPResponseException)
        cause = _worded(*error.args[:2]) if is_reply else str(error)
        raise Refused(_("The mail was not sent: %(cause)s") % {"cause": cause}) from error


def _converse(backend: Any, mail: Any) -> str:
    """Step by step, since `send_messages` does not pass the server's last answer on."""
    server = backend.connection
    server.ehlo_or_helo_if_needed()
    steps = (
        (server.mail, parseaddr(mail.from_email)[1]),
        (server.rcpt, mail.to[0]),
        (server.data, mail.message().as_bytes(linesep="\r\n")),
    )
    for step, argument in steps:
        code, reply = step(argument)
        if code >= 400:
            raise SMTPResponseException(code, reply)
    return _worded(code, reply)


def _worded(code: int, reply: bytes | str) -> str:
    return f"{code} {reply.decode(errors='replace') if isinstance(reply, bytes) else reply}"[:500]

"""Sends the mail that notices are waiting for."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from threading import Lock

from django.core.mail import EmailMessage, EmailMultiAlternatives, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.notices.actions import account_mail
from games.notices.kinds import IN_BULK, KINDS, WAYS_IN
from games.notices.letterhead import add_letterhead
from games.notices.links import unsubscribe_path
from games.notices.models import NewsItem, Notice
from games.notices.queries import preferences_of
from games.players.mail import as_subject, concerns_one_message, is_permanent
from games.players.models import Club
from games.players.web import site_address

logger = logging.getLogger(__name__)

RETRY_AFTER = [timedelta(minutes=each) for each in (2, 5, 15, 60, 240, 720)]
BATCH = 100
# A mail server that hangs may hold one of the worker's threads, but never those of the clocks.
_sending = Lock()


def sweep(now: datetime | None = None) -> None:
    if not _sending.acquire(blocking=False):
        return
    connection = get_connection()
    try:
        due = Notice.objects.filter(mail_due_at__lte=now or timezone.now())
        in_order = due.alias(waits=Q(kind__in=IN_BULK)).order_by("waits", "mail_due_at", "pk")
        for notice in in_order.select_related("member")[:BATCH]:
            if not _deliver(notice, connection, now or timezone.now()):
                break
    finally:
        _sending.release()
        with suppress(OSError):
            connection.close()


def _deliver(notice: Notice, connection: BaseEmailBackend, now: datetime) -> bool:
    """Returns whether the mail server is worth trying with the next one."""
    tries, row = notice.mail_tries, Notice.objects.filter(pk=notice.pk)
    retry_at = now + RETRY_AFTER[tries] if tries < len(RETRY_AFTER) else None
    # Of two sweeps, only one can move the count on. The retry is booked first, in case of a crash.
    if not row.filter(mail_tries=tries).update(mail_tries=tries + 1, mail_due_at=retry_at):
        return True
    if _is_wanted(notice, now):
        try:
            connection.open()
            connection.send_messages([_mail(notice, now)])
        except (OSError, ValueError) as error:
            logger.warning("Mail to member %s was not sent: %r", notice.member_id, error)
            # A wrong password is permanent too, but the mail can wait for an organiser to mend it.
            if not (concerns_one_message(error) and is_permanent(error)):
                return concerns_one_message(error)
    row.update(mail_due_at=None)
    return True


def _is_wanted(notice: Notice, now: datetime) -> bool:
    if not _address(notice):
        return False
    if notice.kind in WAYS_IN:
        return account_mail.is_still_wanted(notice)
    is_stale = notice.time is not None and notice.time < now
    is_known = notice.is_seen and KINDS[notice.kind].is_fleeting
    chosen = preferences_of(notice.member)
    unwanted = chosen.not_to_guardian if notice.is_for_guardian else chosen.not_by_mail
    is_unwanted = KINDS[notice.kind].topic in unwanted
    return notice.member.is_full_member and not (is_stale or is_known or is_unwanted)


def _address(notice: Notice) -> str:
    return notice.member.guardian_email if notice.is_for_guardian else notice.member.email


def _mail(notice: Notice, now: datetime) -> EmailMessage:
    club, site = Club.objects.get(), site_address()
    choices = site + reverse("notice-settings")
    language = notice.member.language or club.language
    headers = {
        "Auto-Submitted": "auto-generated",
        # The same on a retry, by which a mailbox knows a copy.
        "Message-ID": f"<notice.{notice.pk}.{notice.created_at:%Y%m%d%H%M%S%f}@sheepclub>",
    }
    with timezone.override(notice.member.zone_in(club)), translation.override(language):
        if notice.kind in WAYS_IN:
            subject, body = str(notice), account_mail.body_of(notice, now)
        else:
            topic = KINDS[notice.kind].topic
            way_out = site + unsubscribe_path(notice.member_id, topic, notice.is_for_guardian)
            headers["List-Unsubscribe"] = f"<{way_out}>"
            headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
            item = NewsItem.objects.filter(pk=notice.news_id).first() if notice.news_id else None
            links = {"link": site + notice.link, "choices": choices, "way_out": way_out}
            context = {"notice": notice, "club": club, "item": item, **links}
            subject, body = f"[{club}] {notice}", render_to_string("notices/mail.txt", context)
        if notice.is_for_guardian:
            text = _("You get this as the guardian of %(name)s.") % {"name": notice.member}
            subject, body = f"{subject} ({notice.member})", f"{text}\n\n{body}"
        mail = EmailMultiAlternatives(
            as_subject(subject), body, to=[_address(notice)], headers=headers
        )
        add_letterhead(mail, club)
    return mail

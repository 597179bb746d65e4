"""Reporting and removing messages, silencing members, and erasing what a leaver wrote."""

from datetime import datetime

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _

from games.chat import sql
from games.chat.actions.writing import refresh_thread
from games.chat.models import Complaint, Message, ReadMark, thread_path
from games.chat.queries import readers_with
from games.live.publish import recheck_sessions, refresh_members, refresh_pages
from games.notices.actions.telling import retract, retract_from_organisers, tell
from games.notices.models import Notice
from games.play.actions.locks import lock_match
from games.players import limits
from games.players.models import Member
from games.players.permissions import require_organiser
from games.rules.errors import Refused


@transaction.atomic
def report(match_id: int, message_id: int, member_id: int | None, now: datetime) -> None:
    """Once for each reader. Its author is not told."""
    readers_with(match_id, member_id)
    assert member_id
    message = _lock(match_id, message_id)
    if message.author_id == member_id:
        raise Refused(_("That is your own message."))
    if message.is_removed or message.complaints.filter(by=member_id).exists():
        return
    limits.REPORTS.count(member_id)
    complaint = Complaint.objects.create(message=message, by_id=member_id)
    organisers = Member.objects.filter(is_organiser=True).exclude(pk=message.author_id)
    tell(organisers, "reported", _at_desk(message), now, who=complaint.by.name)
    refresh_thread(match_id, [complaint.by_id])
    refresh_pages("reports")


@transaction.atomic
def remove(match_id: int, message_id: int, by: Member) -> None:
    """Its words are gone for good. The thread shows that there was one."""
    require_organiser(by)
    message = _lock(match_id, message_id)
    message.text = message.phrase = ""
    message.save(update_fields=["text", "phrase"])
    _close_complaints(message)
    _forget_quotes(match_id, message.author)


@transaction.atomic
def let_stand(match_id: int, message_id: int, by: Member) -> None:
    require_organiser(by)
    _close_complaints(_lock(match_id, message_id))


@transaction.atomic
def set_silenced(member: Member, is_silenced: bool, by: Member, now: datetime) -> None:
    require_organiser(by)
    if is_silenced and member.is_organiser:
        raise Refused(_("Remove %(name)s as an organiser first.") % {"name": member})
    changing = Member.objects.filter(pk=member.pk, is_silenced=not is_silenced)
    if changing.update(is_silenced=is_silenced):
        retract([member.pk], ["silenced", "unsilenced"], path := reverse("home"))
        tell([member], "silenced" if is_silenced else "unsilenced", path, now)
        recheck_sessions(member.pk)
        refresh_pages("reports")


def erase_messages_of(member: Member) -> None:
    """For one who is leaving."""
    for message in member.messages.filter(complaints__isnull=False).distinct():
        _close_complaints(message)
    threads = set(member.messages.values_list("match", flat=True))
    for rows in (member.messages, member.complaints, member.read_marks):
        rows.all().delete()
    for match_id in threads:
        _forget_quotes(match_id, member)
    refresh_pages("reports")


def _lock(match_id: int, message_id: int) -> Message:
    """Under its match's lock, as notices that quote it are made."""
    lock_match(match_id)
    if (message := Message.objects.filter(match=match_id, pk=message_id).first()) is None:
        raise Refused(_("That message is no longer there."), "gone")
    return message


def _close_complaints(message: Message) -> None:
    message.complaints.update(is_open=False)
    retract_from_organisers("reported", _at_desk(message))
    refresh_pages("reports")


def _forget_quotes(match_id: int, author: Member) -> None:
    """Those who had a notice of this author's words are told anew, if anything is still unread."""
    written = Message.objects.filter(match=match_id)
    told = ReadMark.objects.filter(match=match_id, is_told=True)
    notices = Notice.objects.filter(member__in=told.values("member"), path=thread_path(match_id))
    quoting = notices.exclude(who__in=written.exclude(author=author).values("author__name"))
    members = list(quoting.values_list("member", flat=True))
    retract(members, ["message"], thread_path(match_id))
    if told.filter(member__in=members).update(is_told=False):
        written.filter(pk__in=list(written.values_list("pk", flat=True))[-1:]).update(
            tell_at=F("sent_at")
        )
    refresh_members(*members)
    refresh_thread(match_id, sql.readers(match_id))


def _at_desk(message: Message) -> str:
    return f"{reverse('desk')}#message-{message.pk}"

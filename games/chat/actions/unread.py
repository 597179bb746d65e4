"""Telling readers of messages that they have not seen."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone, translation

from games.chat import sql
from games.chat.models import Message, ReadMark, thread_path
from games.chat.queries import unread
from games.live.sweeps import sweep_each
from games.notices.actions.telling import tell
from games.play.actions.chasing import note_heard
from games.play.models import Match
from games.players.models import Member, club_settings


def sweep(now: datetime | None = None) -> None:
    due = Message.objects.filter(tell_at__lte=now or timezone.now())
    sweep_each(set(due.values_list("match_id", flat=True)), tell_unread, now)


def tell_unread(match_id: int, now: datetime) -> None:
    written = Message.objects.filter(match=match_id)
    if Match.objects.filter(pk=match_id, is_booked=True).exists():
        note_heard(match_id, set(written.values_list("author", flat=True)))
    _tell_readers(match_id, now)


@transaction.atomic
def _tell_readers(match_id: int, now: datetime) -> None:
    """Its players, and any captain or organiser who has joined in. One notice until they read."""
    # The weaker lock, which lets a reader's first mark commit while this waits for it.
    Match.objects.select_for_update(no_key=True).filter(pk=match_id).first()
    written = Message.objects.filter(match=match_id)
    if not written.filter(tell_at__lte=now).update(tell_at=None):
        return
    readers, authors = sql.readers(match_id), set(written.values_list("author", flat=True))
    marks = {
        each.member_id: each for each in ReadMark.objects.select_for_update().filter(match=match_id)
    }
    organisers = [each.id for each in readers.values() if each.role == "organiser"]
    for reader in readers.values():
        mark = marks.get(reader.id, ReadMark())
        if mark.is_told or not (reader.role == "player" or reader.id in authors):
            continue
        waiting = unread(match_id, reader.id, mark.read_up_to).filter(tell_at=None)
        waiting = waiting.filter(author__in=organisers) if mark.is_muted else waiting
        if message := waiting.select_related("author").last():
            _tell(Member.objects.get(pk=reader.id), message, now)


def _tell(member: Member, message: Message, now: datetime) -> None:
    with translation.override(member.language or club_settings().language):
        facts = {"who": message.author.name, "note": str(message)}
    tell([member], "message", thread_path(message.match_id), now, **facts)
    ReadMark.objects.update_or_create(
        match_id=message.match_id, member=member, defaults={"is_told": True}
    )

from collections.abc import Mapping
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from games.chat import sql
from games.chat.models import Complaint, Message, ReadMark
from games.chat.sql import Reader
from games.play.models import Participant
from games.players.models import Member
from games.players.permissions import is_held_to_phrases
from games.rules.errors import Refused

MESSAGES_SHOWN = 100


def readers_with(match_id: int, member_id: int | None) -> dict[int, Reader]:
    """The thread's readers as they are now, if this member is one of them."""
    found = sql.readers(match_id) if member_id else {}
    if member_id not in found:
        raise Refused(
            _("Only a match’s players, their captains and the organisers can open its thread."),
            "not-seated",
        )
    return found


def needs_phrases(readers: Mapping[int, Reader], member_id: int) -> bool:
    own = readers[member_id]
    young = [
        each.id
        for each in readers.values()
        if each.may_need_phrases and (each.role == "player" or each is own)
    ]
    return bool(young) and is_held_to_phrases(
        Member(is_organiser=own.is_organiser), Member.objects.filter(pk__in=young)
    )


def as_sent(message: Message) -> dict[str, Any]:
    return {
        "id": message.pk,
        "author": message.author_id,
        "text": message.text,
        "phrase": message.phrase,
        "sent_at": message.sent_at.isoformat(),
    }


def thread_of(match_id: int, member_id: int | None, most: int = MESSAGES_SHOWN) -> dict[str, Any]:
    """Its latest messages, and all else that one of its readers is shown."""
    readers = readers_with(match_id, member_id)
    assert member_id
    written = Message.objects.filter(match=match_id)
    latest = list(written.order_by("-pk")[: most + 1])
    mark = ReadMark.objects.filter(match=match_id, member=member_id).first() or ReadMark()
    named = Member.objects.in_bulk({*readers, *(each.author_id for each in latest)})
    reported = Complaint.objects.filter(message__match=match_id, by=member_id)
    may_write = "phrases" if needs_phrases(readers, member_id) else "words"
    return {
        "readers": [{"id": each.id, "role": each.role} for each in readers.values()],
        "names": {str(pk): str(member) for pk, member in named.items()},
        "messages": [as_sent(each) for each in reversed(latest[:most])],
        "has_earlier": len(latest) > most,
        "read_up_to": mark.read_up_to,
        "unread": unread(match_id, member_id, mark.read_up_to).count(),
        "is_muted": mark.is_muted,
        "reported": list(reported.values_list("message", flat=True)),
        "may_write": "nothing" if readers[member_id].is_silenced else may_write,
        "may_remove": bool(readers[member_id].is_organiser),
    }


def unread(match_id: int, member_id: int, read_up_to: int) -> QuerySet[Message]:
    later = Message.objects.filter(match=match_id, pk__gt=read_up_to)
    return later.exclude(author=member_id).exclude(text="", phrase="")


def reported_messages() -> QuerySet[Message]:
    standing = Complaint.objects.filter(is_open=True)
    return (
        Message.objects.filter(pk__in=standing.values("message"))
        .select_related("author", "match")
        .prefetch_related(
            Prefetch("complaints", standing.select_related("by")),
            Prefetch("match__participants", Participant.objects.select_related("member")),
        )
    )

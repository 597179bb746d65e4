"""Writing in a match's thread, and reading it. Its readers are looked up anew each time."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime, timedelta

import orjson
from django.db import transaction
from django.utils.translation import gettext as _

from games.chat import sql
from games.chat.models import KEY_LENGTH, MESSAGE_LENGTH, Message, ReadMark, thread_path
from games.chat.phrases import PHRASES
from games.chat.queries import as_sent, needs_phrases, readers_with
from games.live.publish import publish, refresh_members
from games.notices.actions.telling import retract
from games.players import limits
from games.players.permissions import PHRASES_ONLY, SILENCED
from games.rules.errors import Malformed, Refused, quoted

KEY = re.compile(rf"[A-Za-z0-9_-]{{1,{KEY_LENGTH}}}")
CHANCE_TO_READ = timedelta(seconds=30)


def thread_topic(match_id: int, member_id: int) -> str:
    """One for each reader, so that a socket hears nothing once its member has ceased to be one."""
    return f"thread.{match_id}.{member_id}"


def refresh_thread(match_id: int, member_ids: Iterable[int]) -> None:
    publish([thread_topic(match_id, each) for each in member_ids], {"type": "thread.changed"})


def say(
    match_id: int, member_id: int | None, key: str, now: datetime, text: str = "", phrase: str = ""
) -> Message:
    """Words, or a phrase's key. Sent again with the same `key`, it returns the first."""
    readers, text = readers_with(match_id, member_id), " ".join(text.split())
    assert member_id
    _require_readable(key, text, phrase)
    if readers[member_id].is_silenced:
        raise Refused(str(SILENCED), "silenced")
    if text and needs_phrases(readers, member_id):
        raise Refused(str(PHRASES_ONLY), "phrases-only")
    stored = Message.objects.filter
    try:
        limits.MESSAGES.count(member_id)
    except limits.TooOften:
        if repeated := stored(match=match_id, author=member_id, key=key).first():
            return repeated
        raise
    with transaction.atomic():
        pk = sql.insert(match_id, member_id, (text, phrase), key, (now, now + CHANCE_TO_READ))
        if pk is None:
            return stored(match=match_id, author=member_id, key=key).get()
        said = {"text": text, "phrase": phrase, "key": key, "sent_at": now}
        message = Message(pk=pk, match_id=match_id, author_id=member_id, **said)
        frame = orjson.dumps({"type": "said", "message": as_sent(message)}).decode()
        topics = [thread_topic(match_id, each) for each in readers]
        publish(topics, {"type": "thread.said", "id": pk, "frame": frame})
    return message


def _require_readable(key: str, text: str, phrase: str) -> None:
    if not KEY.fullmatch(key):
        raise Malformed(f'A "key" is 1 to {KEY_LENGTH} letters, digits, hyphens or underscores.')
    if bool(text) == bool(phrase):
        raise Malformed(_("Write something, or choose a phrase."))
    if phrase and phrase not in PHRASES:
        raise Malformed(f"There is no phrase {quoted(phrase)}.")
    if len(text) > MESSAGE_LENGTH:
        reason = _("A message is at most %(most)d characters, and this has %(length)d.")
        raise Refused(reason % {"most": MESSAGE_LENGTH, "length": len(text)}, "too-large")
    for character in "" if text.isprintable() else text:
        if unicodedata.category(character) in ("Cc", "Cs"):
            raise Malformed(
                _("Remove the invisible character U+%(code)04X.") % {"code": ord(character)}
            )


def mark_read(match_id: int, member_id: int | None, up_to: int) -> None:
    readers_with(match_id, member_id)
    assert member_id
    with transaction.atomic():
        if was_told := sql.mark_read(match_id, member_id, up_to):
            ReadMark.objects.filter(match=match_id, member=member_id).update(is_told=False)
            _take_notice_back(match_id, member_id)
        if was_told is not None:
            publish([thread_topic(match_id, member_id)], {"type": "thread.read", "up_to": up_to})


@transaction.atomic
def set_muted(match_id: int, member_id: int | None, is_muted: bool) -> None:
    """A muted thread shows only organisers' messages, and sends no notice of the others."""
    readers_with(match_id, member_id)
    assert member_id
    chosen = {"is_muted": is_muted, "is_told": False}
    ReadMark.objects.update_or_create(match_id=match_id, member_id=member_id, defaults=chosen)
    _take_notice_back(match_id, member_id)
    refresh_thread(match_id, [member_id])


def _take_notice_back(match_id: int, member_id: int) -> None:
    retract([member_id], ["message"], thread_path(match_id))
    refresh_members(member_id)

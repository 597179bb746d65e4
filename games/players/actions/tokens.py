"""Personal tokens for the API."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from games.live.publish import recheck_sessions, refresh_pages
from games.players.models import Member, Token
from games.players.permissions import require_approved, require_organiser
from games.rules.errors import Refused

MOST_TOKENS = 10


def issue(member: Member, name: str, scopes: Sequence[str], now: datetime) -> str:
    """The only time that the token itself is known."""
    require_approved(member)
    if member.tokens.count() >= MOST_TOKENS:
        raise Refused(_("You have %(count)d tokens. Revoke one first.") % {"count": MOST_TOKENS})
    secret = f"sheep_{secrets.token_urlsafe(32)}"
    member.tokens.create(name=name, digest=_digest(secret), scopes=list(scopes), created_at=now)
    return secret


def revoke(member: Member, token_id: int) -> None:
    member.tokens.filter(pk=token_id).delete()
    recheck_sessions(member.pk)


def recognise(secret: str, now: datetime) -> Token | None:
    usable = Token.objects.filter(digest=_digest(secret), member__status=Member.Status.ACTIVE)
    token = usable.select_related("member").first()
    if token and token.last_used_on != now.date():
        Token.objects.filter(pk=token.pk).update(last_used_on=now.date())
    return token


def mark_as_program(member: Member, is_program: bool, by: Member) -> None:
    """A member can put the mark on their own account, but only an organiser can take it off."""
    if member != by or not is_program:
        require_organiser(by)
    Member.objects.filter(pk=member.pk).update(is_program=is_program)
    refresh_pages("members")


def _digest(secret: str) -> str:
    # A token is too long to guess, so it needs no slow hash.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()

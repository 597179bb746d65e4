"""Closes the sockets of ended sessions when Redis has lost the event that would have."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.contrib.sessions.models import Session
from django.db import DatabaseError, InterfaceError
from django.utils import timezone

from games.live.hub import hub
from games.live.socket import Socket
from games.live.threads import in_reading_thread
from games.players.models import Club, Member, Token

CHECK_SECONDS = 2


async def keep_checking_sessions() -> None:
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        listeners = {each for topic in hub.listeners.values() for each in topic}
        if sockets := [each for each in listeners if isinstance(each, Socket)]:
            with suppress(DatabaseError, InterfaceError):
                for socket in await in_reading_thread.run(revoked, sockets):
                    socket.post({"type": "session.recheck"})


def revoked(sockets: Sequence[Socket]) -> list[Socket]:
    """Those that would no longer be let in as what they were when they connected."""
    known = [each.scope for each in sockets if each.scope["user"].pk]
    members = Member.objects.filter(pk__in={each["user"].pk for each in known})
    current = set(members.values_list("pk", "status", "password"))
    tokens = Token.objects.filter(pk__in={each["token"] for each in known if "token" in each})
    sessions = Session.objects.filter(
        pk__in={_key(each) for each in known if "token" not in each}, expire_date__gt=timezone.now()
    )
    keys = {*tokens.values_list("pk", flat=True), *sessions.values_list("pk", flat=True)}
    is_private = Club.objects.filter(is_private=True).exists()

    def stands(socket: Socket) -> bool:
        user = socket.scope["user"]
        if is_private and socket.shows_the_club and not getattr(user, "is_approved", False):
            return False
        return not user.pk or (
            (user.pk, user.status, user.password) in current and _key(socket.scope) in keys
        )

    return [each for each in sockets if not stands(each)]


def _key(scope: dict[str, Any]) -> Any:
    return scope.get("token") or scope["session"].session_key

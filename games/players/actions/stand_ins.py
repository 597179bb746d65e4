"""Those who hold a seat without being members: computer players and visitors."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from games.bots.catalogue import BOTS
from games.players.models import Member

SESSION_KEY = "visitor"


def bot_members(keys: Sequence[str], now: datetime) -> list[Member]:
    """A different member for each key, so that one level can sit at a table twice."""
    stored = {(each.bot, each.name): each for each in Member.objects.filter(bot__in=keys)}
    members = []
    for index, key in enumerate(keys):
        copy = keys[:index].count(key) + 1
        name = f"{BOTS[key].name}{f' {copy}' if copy > 1 else ''} (bot)"
        member = stored.get((key, name))
        if member is None:
            member = Member.without_login(name, now, status=Member.Status.BOT, bot=key)
            member.save()
        members.append(member)
    return members


def player_id(user: Any, session: Any) -> int | None:
    """Whose seat a browser holds. Until someone is a member, they play as a visitor."""
    return user.pk if getattr(user, "is_approved", False) else session.get(SESSION_KEY)


def player_for(user: Any, session: Any, now: datetime) -> Member:
    player = Member.objects.filter(pk=player_id(user, session) or 0).first()
    if player is None:
        player = Member.without_login(_("Visitor"), now, status=Member.Status.VISITOR)
        player.save()
        session[SESSION_KEY] = player.pk
    return player

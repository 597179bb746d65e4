"""The browsers that take a member's pushes."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.notices import web_push
from games.notices.models import PushKey, Subscription
from games.players.models import Member
from games.rules.errors import Refused

MOST_BROWSERS = 10
# A session holds the id of its own browser's subscription.
SESSION_KEY = "push"


def private_key() -> str:
    """Made on first use."""
    defaults = {"private_pem": web_push.new_private_key}
    return PushKey.objects.get_or_create(pk=1, defaults=defaults)[0].private_pem


@transaction.atomic
def subscribe(member: Member, endpoint: str, p256dh: str, auth: str, now: datetime) -> Subscription:
    """A browser has one member, and a member's oldest browser makes way for one too many."""
    if not web_push.service_of(endpoint):
        text = _("This site does not send to that browser’s push service. An organiser can add it.")
        raise Refused(text, "malformed")
    if not web_push.are_keys(p256dh, auth):
        raise Refused(_("The browser’s keys cannot be read."), "malformed")
    Subscription.objects.filter(endpoint=endpoint).exclude(member=member).delete()
    facts = {"member": member, "p256dh": p256dh, "auth": auth, "created_at": now}
    made, _is_new = Subscription.objects.update_or_create(endpoint=endpoint, defaults=facts)
    for old in member.subscriptions.order_by("-created_at", "-pk")[MOST_BROWSERS:]:
        old.delete()
    return made


def unsubscribe(request: HttpRequest, **_signal: Any) -> None:
    """This browser's. Signing out does it too, since the next person may be someone else."""
    if (pk := request.session.pop(SESSION_KEY, None)) is not None:
        Subscription.objects.filter(pk=pk).delete()


def unsubscribe_others(member: Member, request: HttpRequest, **_signal: Any) -> None:
    """A new password signs their other browsers out."""
    member.subscriptions.exclude(pk=request.session.get(SESSION_KEY, 0)).delete()

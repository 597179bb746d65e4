"""An organiser's buttons. All else about a thread goes by its socket."""

from collections.abc import Callable

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from games.chat.actions import moderation
from games.chat.models import Message
from games.players.models import Member
from games.players.web import button, me, organiser_required


@button
@organiser_required
def rule_on(request: HttpRequest, pk: int, action: Callable[[int, int, Member], None]) -> None:
    action(get_object_or_404(Message, pk=pk).match_id, pk, me(request))


@button
@organiser_required
def silence(request: HttpRequest, pk: int, is_silenced: bool) -> None:
    member = get_object_or_404(Member.objects.people(), pk=pk)
    moderation.set_silenced(member, is_silenced, me(request), timezone.now())

"""Playing the computer, which needs no account."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.play.actions.practice import play_computer
from games.play.forms.practice import PracticeForm
from games.play.models import Match
from games.play.queries import unfinished_matches
from games.players import limits
from games.players.actions.stand_ins import player_for, player_id
from games.rules.catalogue import GAMES
from games.rules.errors import Refused


def computer(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = PracticeForm(request.POST)
        if not form.is_valid():
            raise Refused(str(_("Choose a computer player, and from two to four seats.")))
        return _start(request, **form.arguments())
    own = unfinished_matches().filter(
        participants__member=player_id(request.user, request.session) or 0
    )
    context = {"games": GAMES.values(), "unfinished": [each for each in own if each.is_practice]}
    return render(request, "play/computer.html", context)


@require_POST
def again(request: HttpRequest, pk: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=pk, has_bots=True)
    keys = [each.member.bot for each in match.participants.all()]
    seat = keys.index("") + 1 if "" in keys else 1
    return _start(request, terms=Match(**match.terms()), bots=list(filter(None, keys)), seat=seat)


def _start(request: HttpRequest, **arguments: Any) -> HttpResponse:
    limits.PRACTICE_GAMES_FROM_AN_ADDRESS.count(limits.address_of(request))
    now = timezone.now()
    player = player_for(request.user, request.session, now)
    limits.PRACTICE_GAMES.count(player.pk)
    return redirect(play_computer(player=player, **arguments, now=now))

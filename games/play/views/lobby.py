from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.play.actions import challenges
from games.play.forms.challenges import ChallengeForm
from games.play.queries import shown_matches
from games.players.permissions import require_approved
from games.players.web import go_back, me, posted, refusals_on


def lobby(request: HttpRequest) -> HttpResponse:
    return render(request, "play/lobby.html")


@login_required
def new_challenge(request: HttpRequest) -> HttpResponse:
    require_approved(me(request))
    asked = {name: request.GET[name] for name in ("opponent", "game") if name in request.GET}
    form = ChallengeForm(posted(request), me(request), **asked)
    if form.is_valid():
        with refusals_on(form):
            now = timezone.now()
            if form.seat_count == 1:
                return redirect(challenges.play_alone(form.terms, me(request), now))
            challenges.challenge(
                form.terms, me(request), form.invited, now, form.seat_count, form.later
            )
            return redirect("lobby")
    return render(request, "play/challenge.html", {"form": form})


@require_POST
@login_required
def accept(request: HttpRequest, pk: int, wants_other_time: bool = False) -> HttpResponse:
    return redirect(challenges.accept(pk, me(request), timezone.now(), wants_other_time) or "lobby")


@require_POST
@login_required
def fill(request: HttpRequest, pk: int) -> HttpResponse:
    bot = request.POST.get("bot", "")
    return redirect(challenges.fill_with_bots(pk, me(request), bot, timezone.now()))


@require_POST
@login_required
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    challenges.turn_down(pk, me(request), timezone.now())
    return go_back(request)


@require_POST
@login_required
def play_again(request: HttpRequest, pk: int) -> HttpResponse:
    match = get_object_or_404(shown_matches(), pk=pk)
    if new_match := challenges.play_again(match, me(request), timezone.now()):
        return redirect(new_match)
    messages.success(request, _("Challenge sent. The match opens as soon as it is accepted."))
    return redirect("lobby")

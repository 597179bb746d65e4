from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.play.actions import challenges
from games.play.forms.challenges import ChallengeForm, OpponentForm
from games.play.last_terms import last_terms
from games.play.queries import shown_matches
from games.players.permissions import require_approved
from games.players.web import club_of, go_back, me, posted, refusals_on
from games.ratings.queries import all_ladders
from games.rules.errors import Refused


def lobby(request: HttpRequest) -> HttpResponse:
    return render(request, "play/lobby.html")


@login_required
def new_challenge(request: HttpRequest) -> HttpResponse:
    require_approved(me(request))
    asked = {name: request.GET[name] for name in ("opponent", "game") if name in request.GET}
    named = (each for each in all_ladders() if f"{each.game}/{each.variant}" == asked.get("game"))
    ladder = next(named, None if "game" in asked else all_ladders()[0])
    club = club_of(request)
    terms = last_terms(me(request), ladder.game, ladder.variant, club) if ladder else None
    form = ChallengeForm(posted(request), me(request), terms, **asked)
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
def quick_challenge(request: HttpRequest, game: str, variant: str) -> HttpResponse:
    if (game, variant) not in [(each.game, each.variant) for each in all_ladders()]:
        raise Http404
    form = OpponentForm(request.POST)
    if not form.is_valid():
        raise Refused(_("That member cannot be challenged online."))
    terms = last_terms(me(request), game, variant, club_of(request))
    rival = form.cleaned_data["opponent"]
    if match := challenges.challenge_or_accept(terms, me(request), rival, timezone.now()):
        return redirect(match)
    messages.success(request, _("Challenge sent. The match opens as soon as it is accepted."))
    return redirect("lobby")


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

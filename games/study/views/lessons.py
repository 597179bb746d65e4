import json

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.bots.catalogue import bots_for
from games.rules.catalogue import GAMES
from games.rules.contract import Action
from games.rules.errors import Malformed
from games.study.lessons import LESSONS, Step
from games.study.views.common import answers_in_json


def learn(request: HttpRequest) -> HttpResponse:
    return render(request, "study/learn.html", {"games": GAMES.values()})


def lesson(request: HttpRequest, game: str, number: int) -> HttpResponse:
    step = _step(game, number)
    context = {
        "rules": GAMES[game],
        "step": step,
        "number": number,
        "numbers": range(1, len(LESSONS[game]) + 1),
        "easiest": bots_for(game)[0],
        "scene": {"view": GAMES[game].view(step.state, step.seat), "seat": step.seat},
    }
    return render(request, "study/lesson.html", context)


@answers_in_json
def try_move(request: HttpRequest, game: str, number: int) -> HttpResponse:
    step = _step(game, number)
    try:
        move = json.loads(request.GET.get("move", "")[:500])
    except ValueError:
        raise Malformed(_("The move is not JSON.")) from None
    after = GAMES[game].apply(step.state, Action(step.seat, move))
    return JsonResponse(
        {"is_done": step.is_done(after), "view": GAMES[game].view(after, step.seat)}
    )


def _step(game: str, number: int) -> Step:
    if not 1 <= number <= len(LESSONS.get(game, ())):
        raise Http404
    return LESSONS[game][number - 1]

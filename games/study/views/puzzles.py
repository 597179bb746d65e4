from random import Random
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.players.permissions import Forbidden
from games.players.web import club_of
from games.rules.errors import Refused
from games.rules.shepherds_and_wolf.board import Position
from games.rules.shepherds_and_wolf.notation import read_move, write_position
from games.study import actions, puzzles
from games.study.analysis import RULES, position_from, step_json
from games.study.models import Puzzle
from games.study.queries import is_in_play
from games.study.views.common import answers_in_json, asked_position, student


@never_cache
def puzzle(request: HttpRequest) -> HttpResponse:
    """The one in the address, or else today's."""
    student(request)
    if "position" in request.GET:
        position, variant = asked_position(request)
        _require_idle(request, position, variant)
        if not puzzles.is_puzzle(position):
            raise Refused(_("That position is not a puzzle."))
        facts = {"variant": variant, "position": write_position(position)}
        shown = Puzzle.objects.filter(**facts).first() or Puzzle(**facts)
    else:
        shown = actions.puzzle_of(club_of(request).day_at(timezone.now()))
    step = step_json(position_from(shown.position, shown.variant))
    context = {"rules": RULES, "puzzle": shown, "study": {"variant": shown.variant, "step": step}}
    return render(request, "study/puzzle.html", context)


@never_cache
def another(request: HttpRequest) -> HttpResponse:
    drawn = actions.any_puzzle(Random())
    return redirect(
        f"{reverse('puzzle')}?{urlencode({'position': drawn.position, 'variant': drawn.variant})}"
    )


@answers_in_json
def answer(request: HttpRequest) -> HttpResponse:
    position, variant = asked_position(request)
    _require_idle(request, position, variant)
    return JsonResponse(puzzles.answer(position, read_move(request.GET.get("move"))))


def _require_idle(request: HttpRequest, position: Position, variant: str) -> None:
    if is_in_play(position, variant, student(request)):
        raise Forbidden(_("This position is in a game that is being played. Try again later."))

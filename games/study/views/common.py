from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from games.players.actions.stand_ins import player_id
from games.players.permissions import Forbidden
from games.players.web import View
from games.rules.contract import STANDARD
from games.rules.errors import Refused
from games.rules.shepherds_and_wolf.board import Position
from games.study.analysis import position_from
from games.study.queries import require_no_rated_game


def answers_in_json(view: View) -> View:
    @wraps(view)
    def answering(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Refused as refusal:
            status = 403 if isinstance(refusal, Forbidden) else 400
            return JsonResponse({"code": refusal.code, "message": str(refusal)}, status=status)

    return never_cache(answering)


def student(request: HttpRequest) -> int | None:
    """Who is asking the solver, unless they may not."""
    asker = player_id(request.user, request.session)
    require_no_rated_game(asker)
    return asker


def asked_position(request: HttpRequest) -> tuple[Position, str]:
    variant = request.GET.get("variant") or STANDARD
    return position_from(request.GET.get("position", ""), variant), variant

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.players.web import View
from tournaments.models import Round, Tournament


def with_tournament(view: Callable[..., Any]) -> View:
    """Hands a view the tournament in place of its slug."""

    @wraps(view)
    def looked_up(request: HttpRequest, slug: str, **more: Any) -> HttpResponse:
        return view(request, get_object_or_404(Tournament, slug=slug), **more)

    return looked_up


def chosen_round(request: HttpRequest, rounds: list[Round]) -> Round | None:
    """The one asked for, or else the first that is unfinished, or else the latest."""
    asked = (each for each in rounds if str(each.number) == request.GET.get("round"))
    unfinished = (each for each in rounds if each.ended_at is None)
    return next(asked, None) or next(unfinished, None) or (rounds[-1] if rounds else None)

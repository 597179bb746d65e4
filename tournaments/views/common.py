from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from games.players.web import View, me
from tournaments.actions.common import require_desk
from tournaments.models import Tournament


def with_tournament(view: Callable[..., Any]) -> View:
    """Hands a view the tournament in place of its slug."""

    @wraps(view)
    def looked_up(request: HttpRequest, slug: str, **more: Any) -> HttpResponse:
        return view(request, get_object_or_404(Tournament, slug=slug), **more)

    return looked_up


def at_the_desk(view: Callable[..., Any]) -> View:
    """As `with_tournament`, for its organisers and helpers only."""

    @wraps(view)
    def guarded(request: HttpRequest, tournament: Tournament, **more: Any) -> HttpResponse:
        require_desk(tournament.pk, me(request))
        return view(request, tournament, **more)

    return login_required(with_tournament(guarded))


def round_asked(request: HttpRequest) -> int:
    """Or 0."""
    asked = request.GET.get("round", "")
    return int(asked) if asked.isdecimal() and len(asked) < 4 else 0

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.play.actions.practice import adopt
from games.players.actions.stand_ins import SESSION_KEY


def adopt_visitors_games(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., Any]:
    """At a visitor's first page as a member, which may be long after they signed up."""

    def middleware(request: Any) -> HttpResponse:
        if (
            request.club
            and getattr(request.user, "is_approved", False)
            and SESSION_KEY in request.session
        ):
            adopt(request.session.pop(SESSION_KEY), request.user, timezone.now())
        return get_response(request)

    return middleware

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.live import audience
from games.players.models import Club
from games.players.permissions import Forbidden
from games.players.web import browser_zone, go_back, is_way_in, me
from games.rules.errors import Refused

SETUP_PREFIX = "/setup/"
HEALTH_CHECKS = ("/health/", "/ready/")
# The API goes by its token, and the others end up on other people's sites and servers.
NOT_BY_SESSION = ("/api/", "/embed/", "/calendar")


def club_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., Any]:
    """Puts the club on the request. Until there is one, only the set-up link works."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # PostgreSQL cannot even compare text that holds a NUL.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return HttpResponseBadRequest(_("The address contains a NUL character."))
        if request.path in HEALTH_CHECKS:
            # These must answer when the database does not.
            request.club = None  # type: ignore[attr-defined]
            return get_response(request)
        club = Club.objects.first()
        request.club = club  # type: ignore[attr-defined]
        if club is None and not request.path.startswith(SETUP_PREFIX):
            return render(
                request,
                "players/not_set_up.html",
                status=503 if request.path.startswith("/api/") else 200,
            )
        is_outside = request.path.startswith(NOT_BY_SESSION) or audience.is_outsider(request.user)
        zone = _viewers_zone(request, club) if club else None
        with timezone.override(zone), audience.override(is_outside):
            return get_response(request)

    return middleware


def _viewers_zone(request: HttpRequest, club: Club) -> str:
    chosen = me(request).time_zone if request.user.is_authenticated else browser_zone(request)
    return chosen or club.time_zone


class MembersOnlyMiddleware(MiddlewareMixin):
    """Closes every route of a private club, so that a new one cannot be forgotten."""

    own_business = (
        "words",
        "summons",
        "account",
        "own-data",
        "leave-club",
        "own-calendar",
        "language",
        # These go by a signed link, or show nothing of the club.
        "answer",
        "unsubscribe",
        "manifest",
        "service-worker",
        "offline",
        # The sign-in page wears them.
        "crest",
        "crest-icon",
        "colours",
        # These answer 404, since a sign-in page cannot be shown in a frame.
        "embed-ladder",
        "embed-standings",
        "embed-series",
    )

    def process_view(self, request: Any, *view: Any) -> HttpResponse | None:
        route = request.resolver_match.url_name
        if (
            not (request.club and request.club.is_private)
            or is_way_in(route)
            or route in self.own_business
            # It goes by tokens and not sessions, and so keeps its own door.
            or request.resolver_match.namespace == "api"
        ):
            return None
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        if not request.user.is_approved:
            reason = _("Only members can see this site. Reload once an organiser has let you in.")
            return render(request, "refused.html", {"reason": reason}, status=403)
        return None


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refused button press as a message on the page that it came from."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        if isinstance(error, Forbidden) or request.method != "POST":
            status = 403 if isinstance(error, Forbidden) else 400
            return render(request, "refused.html", {"reason": str(error)}, status=status)
        messages.error(request, str(error))
        return go_back(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Reached by the Back button or by signing in, a button's address would be a blank page."""
        if response.status_code != 405 or request.method != "GET" or response.content:
            return response
        reason = _("This address only answers a button. Go back, and press it again.")
        page = render(request, "refused.html", {"reason": reason}, status=405)
        page["Allow"] = response["Allow"]
        return page

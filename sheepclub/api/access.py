"""Who is calling, and the one shape of every error."""

import json
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Router, Schema
from ninja.security import HttpBearer

from games.live import audience
from games.players import limits
from games.players.actions.tokens import recognise
from games.players.models import Member, Token
from games.players.permissions import Forbidden
from games.players.web import club_of
from games.rules.errors import Refused

PREFIX = "/api/v1/"
STATUSES = {
    "malformed": 400,
    "unauthorised": 401,
    "forbidden": 403,
    "not-approved": 403,
    "not-seated": 403,
    "too-often": 429,
}
# For errors that come from outside the operations.
CODES = {400: "malformed", 404: "not-found", 405: "wrong-method", 500: "fault", 503: "not-set-up"}
# Safe, since the API never looks at cookies.
ANY_ORIGIN = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET, POST, PUT, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
}
# One for all operations, since two routers cannot share a path.
router = Router()


class Error(Schema):
    code: str
    message: str


def answers(shape: Any, status: int = 200) -> dict[Any, Any]:
    return {status: shape, frozenset({400, 401, 403, 404, 409, 429}): Error}


class PersonalToken(HttpBearer):
    """With no scope, a token is needed only in a club that is for members only."""

    def __init__(self, scope: Token.Scope | None = None) -> None:
        super().__init__()
        self._scope = scope

    def __call__(self, request: HttpRequest) -> Any:
        if "Authorization" not in request.headers and not (
            self._scope or club_of(request).is_private
        ):
            limits.API_CALLS_FROM_AN_ADDRESS.count(limits.address_of(request))
            return "anyone"
        if member := super().__call__(request):
            return member
        raise Refused(
            _("Send a token that has not been revoked, as: Authorization: Bearer TOKEN"),
            "unauthorised",
        )

    def authenticate(self, request: HttpRequest, token: str) -> Member | None:
        if (found := recognise(token, timezone.now())) is None:
            return None
        if (needed := self._scope or Token.Scope.READ) not in found.scopes:
            raise Forbidden(
                _("This token does not have the scope “%(scope)s”.") % {"scope": needed}
            )
        limits.API_CALLS.count(found.member_id)
        audience.activate(audience.is_outsider(found.member))
        return found.member


def caller(request: HttpRequest) -> Member:
    """Behind an operation that needs a scope."""
    return request.auth  # type: ignore[attr-defined]


def caller_id(request: HttpRequest) -> int | None:
    return getattr(caller(request), "pk", None)


def refusal(request: HttpRequest, error: Any) -> HttpResponse:
    return JsonResponse(
        {"code": error.code, "message": str(error)}, status=STATUSES.get(error.code, 409)
    )


def bad_fields(request: HttpRequest, error: Any) -> HttpResponse:
    def where(place: tuple[Any, ...]) -> str:
        return ".".join(str(part) for part in place[1:] if part != "sent") or place[0]

    causes = (f"{where(each['loc'])}: {each['msg']}" for each in error.errors)
    return JsonResponse({"code": "malformed", "message": "; ".join(causes)}, status=400)


def _cause(request: HttpRequest, response: HttpResponse) -> str:
    if response.status_code == 404:
        return f"There is nothing at {request.path}"
    if response.text.startswith('{"detail"'):
        return json.loads(response.text)["detail"]
    if response.status_code == 400 and "<html" in response.text:
        return "The request cannot be read: it is too large, or is for another host."
    return response.text if 0 < len(response.content) < 200 else response.reason_phrase


def always_json(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith(PREFIX):
            return get_response(request)
        if request.method == "OPTIONS" and "Access-Control-Request-Method" in request.headers:
            return HttpResponse(status=204, headers=ANY_ORIGIN)
        if request.method == "HEAD":
            # Django Ninja knows only GET. The server leaves the body out.
            request.method = "GET"
        response = get_response(request)
        response["Access-Control-Allow-Origin"] = "*"
        if response.status_code in CODES and not response.content.startswith(b'{"code"'):
            error = {"code": CODES[response.status_code], "message": _cause(request, response)}
            response.content = json.dumps(error)
            response["Content-Type"] = "application/json"
            response["Content-Length"] = len(response.content)
        return response

    return middleware

import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

logger = logging.getLogger("sheepclub.requests")

SLOW_SECONDS = 5
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def guard_and_log(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.monotonic()
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        if found := request.resolver_match:
            seconds = time.monotonic() - started
            level = logging.WARNING if seconds > SLOW_SECONDS else logging.INFO
            # The pattern and not the path, which may hold a token.
            facts = (
                request.META.get("REMOTE_ADDR"),
                request.method,
                found.route,
                response.status_code,
            )
            logger.log(level, "%s %s /%s %s %.0f ms", *facts, 1000 * seconds)
        return response

    return middleware

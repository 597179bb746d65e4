import logging
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.signals import got_request_exception
from django.db import DatabaseError, InterfaceError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from games.live import uptime
from games.live.disk import DISK_FULL_CODE, DISK_FULL_MESSAGE, is_disk_full
from sheepclub import health
from sheepclub.api.access import PREFIX

logger = logging.getLogger("sheepclub.requests")

SLOW_SECONDS = 5
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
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


def catch_up_clocks(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """A deadline that was set just after an outage or a step must not be moved with the rest."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            # The view meets the same fault, if it matters to it.
            with suppress(DatabaseError, InterfaceError):
                uptime.beat_if_late()
        return get_response(request)

    return middleware


class DiskFullMiddleware(MiddlewareMixin):
    """Names a full disk as the cause, where the visitor would get the page for any fault."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _disk_full(request) if is_disk_full(error) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        return _disk_full(request) if hasattr(request, "met_full_disk") else response


@receiver(got_request_exception)
def _mark_full_disk(request: Any, **_signal: Any) -> None:
    """`process_exception` hears only views, and it is middleware that stores sessions and files."""
    if request is not None and (error := sys.exception()) and is_disk_full(error):
        request.met_full_disk = True


def _disk_full(request: HttpRequest) -> HttpResponse:
    health.note_disk_full()
    if request.path.startswith(PREFIX):
        return JsonResponse({"code": DISK_FULL_CODE, "message": DISK_FULL_MESSAGE}, status=507)
    # Without the request, so that it needs nothing from the database.
    page = render_to_string("disk_full.html", {"reason": DISK_FULL_MESSAGE})
    return HttpResponse(page, status=507)

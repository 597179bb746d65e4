from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from games.live import revisions


def note_revision(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Before the view reads anything, so that its socket can tell whether the page is current."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if getattr(request, "club", None):
            request.revision = revisions.latest()  # type: ignore[attr-defined]
        return get_response(request)

    return middleware

"""What the views of every app share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import PurePosixPath
from typing import Any, cast
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.urls import Resolver404, resolve, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from games.players.models import Club, Member
from games.players.permissions import require_organiser
from games.players.times import zone_names
from games.rules.errors import Refused

View = Callable[..., HttpResponse]
_buttons: set[View] = set()


def me(request: HttpRequest) -> Member:
    """The member behind a view that requires one."""
    return cast(Member, request.user)


def club_of(request: HttpRequest) -> Club:
    return request.club  # type: ignore[attr-defined]


def browser_zone(request: HttpRequest) -> str:
    """The zone that the page's script has noted, or nothing."""
    name = request.COOKIES.get("sheepclub_zone", "")
    return name if name in zone_names() else ""


def site_address() -> str:
    """For links that are made outside any request."""
    noted = settings.ADDRESS_FILE
    return settings.SITE_URL or (noted.read_text() if noted.exists() else "")


def organiser_required(view: Callable[..., Any]) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        require_organiser(me(request))
        return view(request, *args, **kwargs)

    return login_required(guarded)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Show an action's refusal on the form, so that nothing typed is lost."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


def redirect_if_local(request: HttpRequest, url: str | None) -> HttpResponse:
    is_local = url_has_allowed_host_and_scheme(url, {request.get_host()})
    return HttpResponseRedirect(url if url and is_local else reverse("home"))


def go_back(request: HttpRequest) -> HttpResponse:
    url = request.headers.get("Referer")
    if url and url_has_allowed_host_and_scheme(url, {request.get_host()}):
        path = urlsplit(url).path
        # A page that a button answered with cannot be fetched again, so go to the one above it.
        if _view_at(path) in _buttons:
            above = (f"{each}/" for each in PurePosixPath(path).parents)
            url = next((each for each in above if _view_at(each) not in (None, *_buttons)), None)
    return redirect_if_local(request, url)


def _view_at(path: str) -> View | None:
    try:
        return resolve(path).func
    except Resolver404:
        return None


def shareable_url(request: HttpRequest, path: str) -> str:
    """An address that works on other devices, even when this one is on localhost."""
    return (settings.SITE_URL or f"{request.scheme}://{request.get_host()}") + path


def button(view: Callable[..., HttpResponse | None]) -> View:
    """A view that a button posts to. Unless it answers, the browser goes back where it was."""

    @wraps(view)
    def pressed(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return view(request, *args, **kwargs) or go_back(request)

    _buttons.add(guarded := require_POST(login_required(pressed)))
    return guarded


def download(text: str, kind: str, filename: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return HttpResponse(text, f"{kind}; charset=utf-8", headers=headers)


def download_csv(text: str, filename: str) -> HttpResponse:
    # Without the byte order mark, Excel misreads accents.
    return download("\ufeff" + text, "text/csv", filename)


def is_way_in(route: str | None) -> bool:
    """Whether a route is for getting into or out of an account, and shows nothing of the club."""
    return (route or "").startswith(("sign-", "password-", "set-up"))


def category_asked(request: HttpRequest) -> int:
    """Its id, or 0 for everyone."""
    asked = request.GET.get("category", "")
    return int(asked) if asked.isdecimal() and len(asked) < 10 else 0

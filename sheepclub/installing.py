"""What lets a phone keep the site on its home screen, and hear from it while it is closed."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control

from games.players.templatetags.club import ICON_SIZES, bar_colour, icon
from games.players.web import club_of

KEPT_FOR_OFFLINE = ("css/base.css", "css/components.css", "css/forms.css", "art/sheep.svg")


@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    club = club_of(request)
    icons = [
        {"src": icon(club, size), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    facts = {"name": club.name, "id": "/", "start_url": "/", "display": "standalone"}
    looks = {"theme_color": bar_colour(club), "background_color": "#f7f3e8", "icons": icons}
    return JsonResponse(facts | looks, content_type="application/manifest+json")


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, which is its scope. Its text changes with the files, so browsers renew it."""
    facts = {
        "offline": reverse("offline"),
        "files": [static(each) for each in KEPT_FOR_OFFLINE],
        "icon": icon(club_of(request)),
        "club": club_of(request).name,
    }
    script = json.dumps(static("worker/service-worker.js"))
    text = f"const site = {json.dumps(facts)};\nimportScripts({script});\n"
    return HttpResponse(text, "text/javascript")


def offline(request: HttpRequest) -> HttpResponse:
    """Without the request, since a browser keeps it for whoever comes next."""
    context = {"club": club_of(request), "is_device": request.GET.get("fault") == "device"}
    return HttpResponse(render_to_string("offline.html", context))

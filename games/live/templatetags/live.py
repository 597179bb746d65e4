"""Puts regions in a page, and tells the page's script which they are."""

import time
from typing import Any

from django import template
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.middleware.csrf import get_token
from django.utils import timezone, translation
from django.utils.html import json_script
from django.utils.safestring import mark_safe

from games.live import audience
from games.live.publish import relay_announcements
from games.live.regions import REGIONS, Wanted
from games.live.rendering import CSRF_PLACEHOLDER, Rendering

register = template.Library()

# With its quotes, which escaped text cannot hold.
TOKEN_INPUT = 'name="csrfmiddlewaretoken" value="{}"'


@register.simple_tag(takes_context=True)
def region(context: Any, name: str, *arguments: str | int | None) -> str:
    if (request := context.get("request")) is None:
        # The pages for a fault and for a full disk, which must not need the database.
        return ""
    if not hasattr(request, "rendering"):
        if not settings.REDIS_URL:
            # A script that runs a command may ask for a page before the next sweep.
            relay_announcements()
        request.rendering, request.regions = Rendering(), []
    viewer = getattr(request, "user", None) or AnonymousUser()
    wanted = Wanted(
        name,
        arguments,
        translation.get_language() or settings.LANGUAGE_CODE,
        timezone.get_current_timezone_name(),
        viewer.pk if REGIONS[name].is_personal else None,
        audience.is_outside(),
    )
    revision = request.rendering.revision_of(wanted)
    rendered = request.rendering.render(wanted, viewer)
    if wanted.topics:
        request.regions.append(
            {"name": name, "region": wanted.sign(), "revision": revision, "digest": rendered.digest}
        )
    html, placeholder = rendered.html, TOKEN_INPUT.format(CSRF_PLACEHOLDER)
    if placeholder in html:
        html = html.replace(placeholder, TOKEN_INPUT.format(get_token(request)))
    return mark_safe(html)


@register.simple_tag(takes_context=True)
def page_facts(context: Any) -> str:
    """After the last region."""
    request = context.get("request")
    facts = {
        "regions": getattr(request, "regions", []),
        "revision": getattr(request, "revision", ""),
        "member": getattr(getattr(request, "user", None), "pk", None),
        "now": round(1000 * time.time()),
    }
    return json_script(facts, "page-facts")

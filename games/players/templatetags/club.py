"""Small pieces of presentation that every app's templates use."""

from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urlsplit

import segno
from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.timesince import timeuntil
from django.utils.translation import ngettext

from games.players.colours import palette
from games.players.markup import markdown
from games.players.models import Club, Member
from games.players.names import initials
from games.players.times import is_at_night, when, zone_name
from games.players.web import is_way_in, shareable_url

register = template.Library()

AVATAR_COLOURS = 6
ICON_SIZES = (192, 512)
register.filter(markdown)


@register.filter
def crest(club: Club | None) -> str:
    digest = club and club.crest_id
    return reverse("crest", args=[digest]) if digest else static("art/sheep.svg")


@register.filter
def icon(club: Club, size: int = ICON_SIZES[0]) -> str:
    if club.crest_id:
        return reverse("crest-icon", args=[club.crest_id, size])
    return static(f"art/icon-{size}.png")


@register.filter
def bar_colour(club: Club | None) -> str:
    return palette(club.accent if club else "").light.bar


@register.simple_tag(takes_context=True)
def shareable(context: Any, path: str) -> str:
    return shareable_url(context["request"], path)


@register.filter
def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


@register.filter
def subscription(url: str) -> str:
    """An address that opens in a calendar app, which then keeps it up to date."""
    return "webcal:" + url.partition(":")[2]


register.filter(is_way_in)
register.filter(when)
register.filter(is_at_night)
register.filter(zone_name)


@register.simple_tag(takes_context=True)
def menu_link(context: Any, route: str, label: str) -> str:
    url = reverse(route)
    here = mark_safe(' aria-current="page"') if context["request"].path.startswith(url) else ""
    return format_html('<a href="{}"{}>{}</a>', url, here, label)


@register.simple_tag(takes_context=True)
def tab_link(context: Any, label: str, route: str, *arguments: Any) -> str:
    is_here = context["request"].resolver_match.url_name == route
    here = mark_safe(' aria-current="page" data-scrolled-to') if is_here else ""
    return format_html('<a href="{}"{}>{}</a>', reverse(route, args=arguments), here, label)


@register.inclusion_tag("parts/post.html")
def post_button(label: str, route: str, *arguments: Any, **options: Any) -> dict[str, Any]:
    """A button that posts to a route. Options: style, confirm, member."""
    return {"label": label, "action": reverse(route, args=arguments), **options}


@register.filter
def qr_code(url: str) -> str:
    svg = segno.make(url, error="m").svg_inline(omitsize=True, border=2, svgclass="qr")
    return mark_safe(svg.replace("<svg ", '<svg role="img" aria-label="QR code" ', 1))


@register.filter
def name_link(member: Member) -> str:
    mark = mark_safe(' <span class="tag">bot</span>') if member.is_program else ""
    link = '<a class="name" dir="auto" href="{}">{}</a>{}'
    return format_html(link, member.get_absolute_url(), member, mark)


@register.filter
def avatar(member: Member) -> str:
    return format_html(
        '<span class="avatar avatar-{}" aria-hidden="true">{}</span>',
        member.pk % AVATAR_COLOURS,
        initials(str(member)),
    )


@register.filter
def points(value: float | None) -> str:
    """Scores as clubs write them: 2, 1½, ½."""
    if value is None:
        return ""
    whole, fraction = divmod(value, 1)
    if fraction == 0.5:
        return f"{int(whole) or ''}½"
    return f"{round(value, 2):g}"


@register.filter
def change(value: int | None) -> str:
    if value is None:
        return mark_safe('<span class="change soft">…</span>')
    if not value:
        return mark_safe('<span class="change soft">±0</span>')
    direction, sign = ("up", "+") if value > 0 else ("down", "−")
    return format_html('<span class="change {}">{}{}</span>', direction, sign, abs(value))


@register.filter
def countdown(moment: datetime) -> str:
    """It holds the moment and not the time left, so that it is right however late it is shown."""
    end = round(1000 * moment.timestamp())
    return format_html('<span data-countdown="{}" role="timer">{}</span>', end, timeuntil(moment))


@register.filter
def duration(length: timedelta) -> str:
    seconds = round(length.total_seconds())
    if seconds and seconds % 86400 == 0:
        return ngettext("%d day", "%d days", seconds // 86400) % (seconds // 86400)
    if seconds and seconds % 3600 == 0:
        return ngettext("%d hour", "%d hours", seconds // 3600) % (seconds // 3600)
    if seconds and seconds % 60 == 0:
        return ngettext("%d minute", "%d minutes", seconds // 60) % (seconds // 60)
    return ngettext("%d second", "%d seconds", seconds) % seconds

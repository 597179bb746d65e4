from typing import Any

from django import template
from django.utils import timezone

from games.chat import sql
from games.chat.models import MESSAGE_LENGTH
from games.chat.phrases import PHRASES
from games.play.models import Match

register = template.Library()


@register.filter
def has_reader(match: Match, viewer: Any) -> bool:
    return viewer.is_authenticated and viewer.pk in sql.readers(match.pk)


@register.inclusion_tag("chat/thread.html", takes_context=True)
def thread(context: Any, match: Match, is_open: bool = False) -> dict[str, Any]:
    """Its frame, for a reader. The script fills it in from the socket."""
    if not has_reader(match, context["request"].user):
        return {}
    return {
        "match": match,
        "is_open": is_open,
        "phrases": PHRASES,
        "length": MESSAGE_LENGTH,
        "zone": timezone.get_current_timezone_name(),
    }

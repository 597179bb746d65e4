import hashlib
from typing import Any

from django import template
from django.utils import timezone

from games.players.web import shareable_url
from sheepclub.sharing.cards import Subject, card_of

register = template.Library()


@register.inclusion_tag("parts/link_preview.html", takes_context=True)
def link_preview(context: Any, subject: Subject) -> dict[str, Any]:
    return _shared(context["request"], subject)


@register.inclusion_tag("parts/summary.html", takes_context=True)
def summary_to_copy(context: Any, subject: Subject) -> dict[str, Any]:
    return _shared(context["request"], subject)


def _shared(request: Any, subject: Subject) -> dict[str, Any]:
    if not hasattr(request, "card"):
        request.card = card_of(subject, request.club, timezone.now())
    if (card := request.card) is None:
        return {}
    link, club = shareable_url(request, card.path), request.club
    # A chat keeps a picture by its address.
    version = hashlib.sha256(repr((card.lines, club.accent, club.crest_id)).encode()).hexdigest()
    return {
        "card": card,
        "club": club,
        "link": link,
        "picture": shareable_url(request, f"{card.picture}?v={version[:8]}"),
        "summary": "\n".join([f"{card.title} · {club}", card.about, *map(str, card.lines), link]),
    }

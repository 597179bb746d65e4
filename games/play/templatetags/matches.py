from collections.abc import Iterable
from typing import Any

from django import template
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.bots.catalogue import bots_for
from games.bots.contract import Bot
from games.live.keeping import kept
from games.play import diagrams
from games.play.engagements import Engagement
from games.play.last_terms import last_terms
from games.play.queries import best_scores
from games.ratings.models import Ladder, RatingSettings
from games.ratings.month import Position
from games.ratings.queries import Tab, ladders_in_use
from games.ratings.queries import ladder_tabs as every_tab
from games.rules.catalogue import all_variants
from games.rules.contract import Rules

register = template.Library()
register.filter(diagrams.diagram)


@register.filter
def is_on_show(each: Engagement, path: str) -> bool:
    """Whether the page at `path` already says all that a banner about this match would."""
    match = each.match
    if path == match.times_url:
        return each.game is None
    if each.booking and not each.is_at_hand and _is_event_page(each, path):
        return True
    if path == match.get_absolute_url():
        return not (each.is_at_hand or (each.owes_answer and each.game is None))
    return (
        match.fixture is not None and path == match.fixture.get_absolute_url() and not match.online
    )


@register.filter
def urgency(each: Engagement) -> str:
    match = each.match
    if not (match.can_hold_players and match.online) or (each.booking and not each.is_at_hand):
        return "slow"
    return "urgent" if match.official or each.is_at_hand else ""


@register.filter
def lacks_its_start(each: Engagement, path: str) -> bool:
    """On its event's page, where a table that has its own start would not show it."""
    fixture: Any = each.match.fixture
    return _is_event_page(each, path) and not fixture.round.deal


def _is_event_page(each: Engagement, path: str) -> bool:
    fixture: Any = each.match.fixture
    return bool(fixture) and path == fixture.round.tournament.get_absolute_url()


@register.filter
def needing_me(found: Iterable[Engagement], is_needed: bool) -> list[Engagement]:
    return [each for each in found if each.needs_me == is_needed]


STRENGTHS = {
    "beginner": _("Just starting"),
    "casual": _("Sees a move or two ahead"),
    "strong": _("Rarely slips"),
    "perfect": _("Never makes a mistake"),
    "random": _("Lays tiles anywhere"),
    "greedy": _("Minds its own field"),
    "lookahead": _("Plans ahead, and gets in your way"),
}


@register.filter
def bots(game: str) -> list[tuple[Bot, Promise]]:
    return [(bot, STRENGTHS[bot.key]) for bot in bots_for(game)]


@register.filter
def roles(rules: Rules[Any]) -> list[tuple[int, str]]:
    return [(seat, rules.role_title(seat)) for seat in range(1, rules.legs + 1)]


@register.simple_tag(takes_context=True)
def ladder_tabs(context: Any) -> list[Tab]:
    """Without those at which nobody has played, unless it is the page in hand."""
    used = kept(ladder_tabs, ("ladders", "matches"), _addresses_in_use)
    here = {context["request"].path, context["here"]}
    return [each for each in every_tab() if each.url in used | here]


def _addresses_in_use() -> set[str]:
    solo = (
        reverse("best-scores", args=[rules.key, variant.key])
        for rules, variant in all_variants()
        if variant.seat_counts == (1,) and best_scores(rules.key, variant.key)[:1]
    )
    return {*(each.get_absolute_url() for each in ladders_in_use()), *solo, reverse("seasons")}


@register.inclusion_tag("play/quick_challenge.html", takes_context=True)
def quick_challenge(context: Any, ladder: Ladder, own: Position | None) -> dict[str, Any]:
    """The form that a ladder's buttons send, with what the page needs to work out each stake."""
    request = context["request"]
    if not getattr(request.user, "is_approved", False):
        return {}
    elo = RatingSettings.current().elo
    is_new = elo.is_provisional(own.results if own else 0)
    terms = last_terms(request.user, ladder.game, ladder.variant, request.club)
    facts = {
        "rating": own.rating if own else elo.start,
        "k": elo.provisional_k if is_new else elo.k,
    }
    return {"terms": terms, "facts": facts | {"cap": elo.gap_cap, "legs": terms.rules.legs}}

from collections.abc import Iterable
from typing import Any

from django import template
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.bots.catalogue import bots_for
from games.bots.contract import Bot
from games.play.engagements import Engagement
from games.rules.contract import Rules

register = template.Library()


@register.filter
def is_on_show(each: Engagement, path: str) -> bool:
    """Whether the page at `path` already says all that a banner about this match would."""
    match = each.match
    if path == match.times_url:
        return each.game is None
    if path == match.get_absolute_url():
        return not (each.is_at_hand or (each.owes_answer and each.game is None))
    return (
        match.fixture is not None and path == match.fixture.get_absolute_url() and not match.online
    )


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

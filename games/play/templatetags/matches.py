from collections.abc import Iterable

from django import template

from games.play.engagements import Engagement

register = template.Library()


@register.filter
def is_on_show(each: Engagement, path: str) -> bool:
    """Whether the page at `path` already says all that a banner about this match would."""
    match, table = each.match, getattr(each.match, "table", None)
    if path == match.times_url:
        return each.game is None
    if path == match.get_absolute_url():
        return not (each.is_at_hand or (each.owes_answer and each.game is None))
    return table is not None and path == table.get_absolute_url() and not match.online


@register.filter
def needing_me(found: Iterable[Engagement], is_needed: bool) -> list[Engagement]:
    return [each for each in found if each.needs_me == is_needed]

"""Proposing the sections of an entry list."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.players.models import Category, Member
from games.ratings.queries import strengths
from tournaments.models import Tournament

MOST_SECTIONS = 26


class Section(NamedTuple):
    name: str
    category: Category | None
    members: Sequence[Member]


def by_category(tournament: Tournament, categories: Sequence[Category]) -> list[Section]:
    """Each is in the smallest that holds them, so an under-9 is not among the under-11s."""
    ratings = _ratings(tournament)
    ids = {member.pk: rating for member, rating in ratings.items()}
    held = {each: each.among(ids) for each in categories}
    left, sections = list(ratings), []
    for category in sorted(categories, key=lambda each: len(held[each])):
        sections.append(
            Section(category.name, category, [m for m in left if m.pk in held[category]])
        )
        left = [each for each in left if each.pk not in held[category]]
    return sections + [Section(_("Open section"), tournament.category, left)] * bool(left)


def by_rating(tournament: Tournament, size: int) -> list[Section]:
    """Strongest first. Fewer than half a group at the end join the group above them."""
    members = list(_ratings(tournament))
    count = min(MOST_SECTIONS, (len(members) + size - max(2, (size + 1) // 2)) // size)
    return [
        Section(
            _("Group %(letter)s") % {"letter": chr(ord("A") + at)},
            tournament.category,
            members[at * size : (at + 1) * size if at + 1 < count else None],
        )
        for at in range(count)
    ]


def _ratings(tournament: Tournament) -> dict[Member, float]:
    members = [each.member for each in tournament.entries.select_related("member")]
    strength = strengths(tournament.game, tournament.variant, [each.pk for each in members])
    members.sort(key=lambda each: -strength[each.pk].rating)
    return {each: strength[each.pk].rating for each in members}

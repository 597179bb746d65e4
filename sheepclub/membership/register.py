"""The organisers' list of members, a page at a time and in a fixed number of queries."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from games.players.models import Category, CategoryMember, Club, Member
from games.players.names import plain
from games.ratings.models import Ladder, Rating, RatingSettings
from games.ratings.queries import first_ladder_in_use, starting_ratings, strengths

GROUPS = {
    "members": (_("Members"), Q(is_guest=False)),
    "guests": (_("Guests"), Q(is_guest=True)),
    "juniors": (_("Juniors"), Q()),
    "no-login": (_("No login"), Q(login=None)),
    "no-email": (_("No email"), Q(email="", guardian_email="")),
    "invited": (_("Invited, and not yet claimed"), Q(login=None, invited_at__isnull=False)),
    "claimed": (_("Invited, and claimed"), Q(login__isnull=False, invited_at__isnull=False)),
    "suspended": (_("Suspended"), Q(status=Member.Status.SUSPENDED)),
}


class Row(NamedTuple):
    member: Member
    start: float | None
    categories: list[Category]


def listed() -> QuerySet[Member]:
    return Member.objects.people().exclude(status=Member.Status.LEFT)


def found(club: Club, q: str, group: str, team: str, category: Category | None) -> QuerySet[Any]:
    members: QuerySet[Any] = listed()
    if q:
        in_details = Q(email__icontains=q) | Q(guardian_email__icontains=q) | Q(note__icontains=q)
        members = members.filter(Q(plain_name__contains=plain(q)) | in_details)
    if group:
        members = members.filter(GROUPS[group][1])
    if group == "juniors":
        members &= Member.objects.juniors(club)
    if team:
        members = members.filter(team=team)
    if category and category.goes_by_rating:
        members = members.alias(rating=_rating_on(first_ladder_in_use()))
        members = members.filter(category.rated("rating"))
    return members.filter(category.people()) if category else members


def rows_of(members: Sequence[Member]) -> list[Row]:
    """A category that goes by rating is shown as on the club's first ladder."""
    ids, ladder = [each.pk for each in members], first_ladder_in_use()
    starts, now = starting_ratings(ids), strengths(ladder.game, ladder.variant, ids)
    given = set(CategoryMember.objects.filter(member__in=ids).values_list("category", "member"))
    categories = list(Category.objects.all())
    return [
        Row(
            member,
            starts.get(member.pk),
            [
                each
                for each in categories
                if each.fits(member, now[member.pk].rating, (each.pk, member.pk) in given)
            ],
        )
        for member in members
    ]


def team_names() -> list[str]:
    named = listed().exclude(team="").order_by().values_list("team", flat=True)
    return sorted(named.distinct(), key=plain)


def _rating_on(ladder: Ladder) -> Coalesce:
    own = Rating.objects.filter(
        ladder__game=ladder.game, ladder__variant=ladder.variant, member=OuterRef("pk")
    )
    return Coalesce(Subquery(own.values("value")), float(RatingSettings.current().start))

"""Making, changing and deleting categories."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from games.live.publish import refresh_pages
from games.players.models import Category, CategoryMember, Member
from games.players.names import fold
from games.players.permissions import require_organiser
from games.rules.errors import Refused


@transaction.atomic
def save_category(category: Category, by: Member) -> None:
    require_organiser(by)
    others = Category.objects.exclude(pk=category.pk).values_list("name", flat=True)
    if fold(category.name) in map(fold, others):
        raise Refused(_("There is already a category called %(name)s.") % {"name": category})
    if set(category.name) & set(",;"):
        raise Refused(_("A comma or a semicolon would split the name in a spreadsheet."))
    if not (category.age_from or category.age_under):
        category.age_on = None
    elif category.age_on is None:
        raise Refused(_("Give the day on which ages are counted."))
    if not category.conditions:
        raise Refused(_("Give it by hand, or by an age or a rating."))
    ends = (category.age_from, category.age_under), (category.rating_from, category.rating_under)
    if any(low and high and low >= high for low, high in ends):
        raise Refused(_("Nobody could be in it: a lower limit is not below its upper one."))
    category.save()
    refresh_pages("members", "names")


@transaction.atomic
def delete_category(category: Category, by: Member) -> None:
    require_organiser(by)
    try:
        category.delete()
    except ProtectedError as error:
        users = ", ".join(sorted(map(str, error.protected_objects))[:5])
        raise Refused(
            _("It cannot be deleted while these use it: %(users)s.") % {"users": users}
        ) from None
    refresh_pages("members", "names")


def put_in(category: Category, member_ids: Collection[int]) -> None:
    if not category.is_by_hand:
        raise Refused(_("%(category)s is not given by hand.") % {"category": category})
    CategoryMember.objects.bulk_create(
        (CategoryMember(category=category, member_id=pk) for pk in member_ids),
        ignore_conflicts=True,
    )

from collections.abc import Mapping

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from games.players.models.members import Member


class Category(models.Model):
    """Its members are those who meet every condition that it has."""

    name = models.CharField(max_length=40, unique=True)
    is_by_hand = models.BooleanField(default=False)
    members = models.ManyToManyField(Member, through="CategoryMember", related_name="categories")
    # Ages on that day. Only years of birth are kept, so a birthday is taken to be 31 December.
    age_on = models.DateField(null=True, blank=True)
    age_from = models.PositiveSmallIntegerField(null=True, blank=True)
    age_under = models.PositiveSmallIntegerField(null=True, blank=True)
    # Of the rating as it is shown, in whole points.
    rating_from = models.PositiveSmallIntegerField(null=True, blank=True)
    rating_under = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["name"]
        verbose_name_plural = "categories"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("category-edit", args=[self.pk])

    @property
    def birth_years(self) -> tuple[int | None, int | None]:
        """The first and the last."""
        if (day := self.age_on) is None:
            return None, None
        newborn = day.year - ((day.month, day.day) != (12, 31))
        first = newborn - self.age_under + 1 if self.age_under else None
        return first, newborn - self.age_from if self.age_from else None

    @property
    def goes_by_rating(self) -> bool:
        return bool(self.rating_from or self.rating_under)

    @property
    def conditions(self) -> list[str]:
        return [text for text in (self._by_hand, self._by_age, self._by_rating) if text]

    def people(self, via: str = "") -> Q:
        """Every condition but the rating, on members or on rows that lead to them `via` a field."""
        first, last = self.birth_years
        chosen = CategoryMember.objects.filter(category=self).values("member")
        bounds = {"birth_year__gte": first, "birth_year__lte": last}
        lookups = {key: year for key, year in bounds.items() if year is not None}
        named = lookups | ({"pk__in": chosen} if self.is_by_hand else {})
        return Q(**{via + key: value for key, value in named.items()})

    def rated(self, field: str) -> Q:
        bounds = {f"{field}__gte": self.rating_from, f"{field}__lt": self.rating_under}
        return Q(**{key: value - 0.5 for key, value in bounds.items() if value})

    def among(self, ratings: Mapping[int, float | None]) -> set[int]:
        """Of these members, by id and each with the rating that counts, those who are in it."""
        people = Member.objects.filter(self.people(), pk__in=list(ratings)).order_by()
        return {pk for pk in people.values_list("pk", flat=True) if self._takes(ratings[pk])}

    def fits(self, member: Member, rating: float | None, is_chosen: bool) -> bool:
        """Without a query, for one who is known to have been put in it by hand or not."""
        (first, last), born = self.birth_years, member.birth_year
        is_of_age = (first or 0) <= born <= (last or born) if born else not (first or last)
        return is_of_age and self._takes(rating) and (is_chosen or not self.is_by_hand)

    def why_not(self, member: Member, rating: float) -> str:
        """For one who is not in it. It gives no year of birth away."""
        named = {"name": member, "category": self}
        if not self._takes(rating):
            text = _("%(name)s is rated %(rating)d, and %(category)s is for those %(condition)s.")
            return text % (named | {"rating": round(rating), "condition": self._by_rating})
        if self.is_by_hand and not self.members.filter(pk=member.pk).exists():
            return _("%(name)s has not been put in %(category)s by an organiser.") % named
        if member.birth_year is None:
            return _("%(category)s goes by age, and %(name)s has no year of birth here.") % named
        text = _("%(name)s is not in %(category)s, which is for those %(condition)s.")
        return text % (named | {"condition": self._by_age})

    def _takes(self, rating: float | None) -> bool:
        """Someone with no rating is below every other."""
        low, high = self.rating_from or 0, self.rating_under or float("inf")
        return low - 0.5 <= (rating or 0) < high - 0.5

    @property
    def _by_hand(self) -> str:
        return _("chosen by an organiser") if self.is_by_hand else ""

    @property
    def _by_age(self) -> str:
        first, last = self.birth_years
        years = {"first": first, "last": last}
        if first and last:
            return _("born from %(first)d to %(last)d") % years
        if first:
            return _("born in %(first)d or later") % years
        return _("born in %(last)d or earlier") % years if last else ""

    @property
    def _by_rating(self) -> str:
        ends = {"low": self.rating_from, "high": self.rating_under}
        if self.rating_from and self.rating_under:
            return _("rated from %(low)d to under %(high)d") % ends
        if self.rating_under:
            return _("rated under %(high)d") % ends
        return _("rated %(low)d or more") % ends if self.rating_from else ""


class CategoryMember(models.Model):
    category = models.ForeignKey(Category, models.CASCADE)
    member = models.ForeignKey(Member, models.CASCADE)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["category", "member"], name="once_in_a_category")
        ]

    def __str__(self) -> str:
        return f"{self.category}: {self.member}"

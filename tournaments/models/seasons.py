"""What ties events together through a season: a repeat, and a league's divisions."""

from collections.abc import Iterator
from datetime import UTC, datetime, tzinfo

from dateutil import rrule
from django.db import models
from django.utils.translation import gettext_lazy as _


class Repeat(models.Model):
    """Each new event is a copy of its latest."""

    class Every(models.TextChoices):
        WEEK = "week", _("Every week")
        MONTH = "month", _("Every month, on the same weekday")

    name = models.CharField(max_length=80)
    every = models.CharField(max_length=10, choices=Every)
    # The start of the latest event to have been created, or passed over.
    last_at = models.DateTimeField()
    # The others keep its time on the club's wall clock and, if monthly, its week of the month.
    first_at = models.DateTimeField()
    # Days, as 2027-03-06.
    skipped = models.JSONField(default=list, blank=True)
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.name

    def starts(self, zone: tzinfo) -> Iterator[datetime]:
        """Those after `last_at`, for ever, with the skipped ones."""
        first = self.first_at.astimezone(zone).replace(tzinfo=None)
        walls = rrule.rrule(rrule.WEEKLY, first)
        if self.every == self.Every.MONTH:
            week = (first.day + 6) // 7
            # Most months have no fifth.
            day = rrule.weekday(first.weekday(), week if week < 5 else -1)
            walls = rrule.rrule(rrule.MONTHLY, first, byweekday=day)
        moments = (each.replace(tzinfo=zone).astimezone(UTC) for each in walls)
        return (each for each in moments if each > self.last_at)


class Pyramid(models.Model):
    """One season of a league that has divisions, each of which is a tournament."""

    name = models.CharField(max_length=60)
    # How many go up, and how many down, between each two divisions.
    moves = models.PositiveSmallIntegerField(default=2)
    follows = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="sequel"
    )

    def __str__(self) -> str:
        return self.name

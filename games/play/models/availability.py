from django.db import models

from games.players.models import Member

MOST_DAYS_AWAY = 200


class Availability(models.Model):
    """When a member can usually play, on their own wall clock. Only they see it."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="availability")
    # Hours of the week, as `games.rules.availability` counts them. Empty until it is painted.
    hours = models.JSONField(default=list, blank=True)
    # ISO dates, in order.
    days_away = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name_plural = "availabilities"

    def __str__(self) -> str:
        return str(self.member)

"""What is kept so that a round can be taken back."""

from django.db import models

from tournaments.models.events import Tournament
from tournaments.models.rounds import Round


class Snapshot(models.Model):
    """What publishing a round overwrote."""

    round = models.OneToOneField(Round, models.CASCADE, related_name="snapshot")
    # Each of the tournament's fields that it changed: the value before, and the value after.
    changes = models.JSONField()
    # For round 1: each entry's status, by id.
    statuses = models.JSONField()
    draft = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Before {self.round}"


class FormerTable(models.Model):
    """The id of a table that was taken away, since phones and mail still lead to it."""

    id = models.BigIntegerField(primary_key=True)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.tournament}, former table {self.pk}"

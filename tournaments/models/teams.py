from django.db import models
from django.urls import reverse

from games.players.models import TEAM_LENGTH, Member
from tournaments.models.events import Tournament, draw_lot


class Team(models.Model):
    """In a team event. Its squad is the entries that point to it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=TEAM_LENGTH)
    captain = models.ForeignKey(
        Member, models.SET_NULL, null=True, blank=True, related_name="captaincies"
    )
    # These two as an entry's.
    number = models.PositiveIntegerField(null=True, blank=True)
    lot = models.PositiveIntegerField(default=draw_lot)
    # An entry's id for each board, or null to leave it empty. It stands until the next is given.
    line_up = models.JSONField(default=list, blank=True)
    is_withdrawn = models.BooleanField(default=False)
    # A cache of the table, for the trophies on profiles.
    final_rank = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = [models.F("number").asc(nulls_last=True), "pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_team_per_number")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("team", args=[self.tournament.slug, self.pk])

    @property
    def is_playing(self) -> bool:
        return not self.is_withdrawn

from django.db import models
from django.urls import reverse

from tournaments.models.entries import Entry
from tournaments.models.rounds import Round
from tournaments.models.teams import Team


class Encounter(models.Model):
    """Two teams in one round, or one that has the round off."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="encounters")
    number = models.PositiveIntegerField()
    first = models.ForeignKey(Team, models.CASCADE, related_name="+")
    second = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="+")
    # For a team on its own: a card's kind of line.
    rest = models.CharField(max_length=12, blank=True)
    notes = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["round_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["round", "number"], name="each_encounter_once")
        ]

    def __str__(self) -> str:
        return f"{self.first} – {self.second}" if self.second else str(self.first)

    def get_absolute_url(self) -> str:
        place = [self.round.tournament.slug, self.round.number, self.number]
        return reverse("encounter", args=place)

    def table_number(self, board: int) -> int:
        return (self.number - 1) * self.round.tournament.team_boards + board


class Board(models.Model):
    """Who plays for each team. With both, it has the table of its number in the round."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="boards")
    number = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    second = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["encounter", "number"], name="each_board_once")
        ]

    def __str__(self) -> str:
        return f"{self.encounter}, board {self.number}"

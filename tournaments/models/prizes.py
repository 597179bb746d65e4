from django.db import models
from django.db.models import Q

from games.players.models import TEAM_LENGTH, Category, Member
from tournaments.models.events import Tournament
from tournaments.models.series import Series


class Prize(models.Model):
    """One place. An event's or a series' prizes stand best first, in the order of their ids."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, blank=True, related_name="prizes"
    )
    series = models.ForeignKey(Series, models.CASCADE, null=True, blank=True, related_name="prizes")
    name = models.CharField(max_length=60)
    category = models.ForeignKey(Category, models.PROTECT, null=True, blank=True, related_name="+")
    is_for_teams = models.BooleanField(default=False)
    # Once awarded: how, as `standings.prizes.Reason` has it.
    reason = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(tournament=None) ^ Q(series=None), name="prize_has_one_owner"
            )
        ]

    def __str__(self) -> str:
        return f"{self.owner}: {self.name}"

    @property
    def owner(self) -> Tournament | Series | None:
        return self.tournament or self.series


class Award(models.Model):
    """Kept from the end, so that a birthday or a changed category takes no prize away."""

    prize = models.ForeignKey(Prize, models.CASCADE, related_name="awards")
    member = models.ForeignKey(Member, models.CASCADE, related_name="awards")
    team = models.CharField(max_length=TEAM_LENGTH, blank=True)
    # False for the lesser prizes that a tie for a better one takes in.
    is_own = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.prize}, {self.member}"

from django.db import models

from games.play.models.matches import Match
from games.play.models.terms import Terms
from games.players.models import Member
from games.rules.matches import Placing
from games.rules.verdicts import Verdict


class CasualResult(Terms):
    """A match on a real board as one of its players tells it, until an opponent answers."""

    by = models.ForeignKey(Member, models.CASCADE, related_name="casual_results")
    played_at = models.DateTimeField()
    result = models.JSONField()
    # Its recorder says that it is not the match that another record of the day is about.
    is_another = models.BooleanField(default=False)

    # Set by `record`, on one that has been confirmed and is no longer stored.
    match: Match | None = None

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.by}: {self.game_title}"

    @property
    def verdict(self) -> Verdict:
        return Verdict.load(self.result)

    @property
    def members(self) -> list[Member]:
        """In the order of the result's placings."""
        return [self.by, *(each.member for each in self.opponents.all())]

    @property
    def placings(self) -> dict[Member, Placing]:
        return dict(zip(self.members, self.verdict.placings, strict=False))

    @property
    def needs_an_organiser(self) -> bool:
        return not any(each.login and each.is_approved for each in self.members[1:])

    @property
    def figures(self) -> list[tuple[Member, float]]:
        return list(
            zip(self.members, (each.figure for each in self.verdict.placings), strict=False)
        )


class CasualOpponent(models.Model):
    result = models.ForeignKey(CasualResult, models.CASCADE, related_name="opponents")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.member)

from django.db import models

from games.play.models import Game, Seat


class Accuracy(models.Model):
    """A cache of one seat's review."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="accuracy")
    good = models.PositiveSmallIntegerField()
    mattered = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.seat}: {self.good} of {self.mattered}"


class Puzzle(models.Model):
    """One from a club game or of a day. The rest are drawn when asked for, and not kept."""

    variant = models.CharField(max_length=40)
    position = models.CharField(max_length=20)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="+")
    day = models.DateField(null=True, blank=True, unique=True)

    class Meta:
        indexes = [models.Index(fields=["position", "variant"])]

    def __str__(self) -> str:
        return self.position

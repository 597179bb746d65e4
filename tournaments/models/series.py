from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.players.models import Member
from tournaments.models.events import NAME_LENGTH, Tournament
from tournaments.standings.series import PLACES, Scheme


def usual_places() -> list[float]:
    return list(PLACES)


class Series(models.Model):
    class Scoring(models.TextChoices):
        PLACES = "places", _("Points for each place")
        OWN = "own", _("Each event’s own points")

    name = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=70, unique=True)
    scoring = models.CharField(max_length=10, choices=Scoring, default=Scoring.PLACES)
    # These four as `Scheme` explains them.
    places = models.JSONField(default=usual_places)
    others = models.FloatField(default=1)
    best = models.PositiveSmallIntegerField(default=0)
    fewest_events = models.PositiveSmallIntegerField(default=0)
    # An event that is run again, or repeats, brings the new one in.
    takes_repeats = models.BooleanField(default=False)
    # Counting those that have yet to be created, or 0.
    events_planned = models.PositiveSmallIntegerField(default=0)
    one_prize_each = models.BooleanField(default=False)
    created_at = models.DateTimeField()

    class Meta:
        ordering = ["-created_at", "-pk"]
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.slug])

    @property
    def scheme(self) -> Scheme:
        places = self.places if self.scoring == self.Scoring.PLACES else None
        return Scheme(places, self.others, self.best, self.fewest_events)


class SeriesEvent(models.Model):
    series = models.ForeignKey(Series, models.CASCADE, related_name="events")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="in_series")
    weight = models.FloatField(default=1)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["series", "tournament"], name="once_in_a_series")
        ]

    def __str__(self) -> str:
        return f"{self.series}: {self.tournament}"


class Title(models.Model):
    """A cache of who has won a series that is over, for the trophies on profiles."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="titles")
    member = models.ForeignKey(Member, models.CASCADE, related_name="titles")

    def __str__(self) -> str:
        return f"{self.series}: {self.member}"

from datetime import datetime
from typing import Any, Protocol

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.players.belonging import Belonging
from games.players.models import Member
from games.rules.catalogue import rules_for
from games.rules.elo import Elo

DEFAULT_ELO = Elo()

# A result's place in the log: the time played, then its id.
Place = tuple[datetime, int]


def _setting(label: Any, default: int, least: int, most: int) -> "models.IntegerField[int, int]":
    limits = [MinValueValidator(least), MaxValueValidator(most)]
    return models.IntegerField(label, default=default, validators=limits)


class RatingSettings(models.Model):
    """The club's Elo settings. Until an organiser saves them there is no row."""

    start = _setting(_("starting rating"), DEFAULT_ELO.start, 100, 3000)
    provisional_results = _setting(
        _("provisional results"), DEFAULT_ELO.provisional_results, 0, 200
    )
    provisional_k = _setting(_("K while provisional"), DEFAULT_ELO.provisional_k, 1, 200)
    k = _setting(_("K afterwards"), DEFAULT_ELO.k, 1, 200)
    gap_cap = _setting(_("largest rating gap counted"), DEFAULT_ELO.gap_cap, 1, 3000)
    daily_limit = _setting(_("rated matches a day for one pair"), 5, 1, 1000)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_rating_settings")]

    def __str__(self) -> str:
        return str(_("Rating settings"))

    @classmethod
    def current(cls) -> "RatingSettings":
        return cls.objects.first() or cls(pk=1)

    @property
    def elo(self) -> Elo:
        return Elo(self.start, self.provisional_k, self.provisional_results, self.k, self.gap_cap)


class Ladder(models.Model):
    """One rated variant of one game. Its row is also the lock on its ratings."""

    game = models.CharField(max_length=40)
    variant = models.CharField(max_length=40)
    # The place of the first result whose ratings are out of date, if any is.
    stale_at = models.DateTimeField(null=True, blank=True)
    stale_result = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "variant"], name="one_ladder")]

    def __str__(self) -> str:
        return rules_for(self.game).full_title(self.variant)

    def get_absolute_url(self) -> str:
        return reverse("ladder", args=[self.game, self.variant])

    @property
    def stale_from(self) -> Place | None:
        return (self.stale_at, self.stale_result) if self.stale_at else None


class Origin(Protocol):
    """The match that a result came from."""

    def get_absolute_url(self) -> str: ...


ORIGINS = Belonging[Origin]()


class Result(models.Model):
    """One rated match or table. It needs no moves, and no match on this site."""

    ladder = models.ForeignKey(Ladder, models.PROTECT, related_name="results")
    played_at = models.DateTimeField()
    legs = models.PositiveSmallIntegerField()
    # So that importing a file again adds nothing. It covers the time, members and figures.
    fingerprint = models.CharField(max_length=32, db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["ladder", "played_at", "id"]),
            models.Index(fields=["played_at", "id"]),
        ]

    def __str__(self) -> str:
        return f"{self.ladder}, {self.played_at:%Y-%m-%d}"

    @property
    def origin(self) -> Origin | None:
        return ORIGINS.of(self)

    @property
    def place(self) -> Place:
        return self.played_at, self.pk


class ResultLine(models.Model):
    """One member's part in a result. The last three fields are recomputed from the log."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="lines", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="result_lines", db_index=False)
    # Copied from the result, so that one index finds a member's line at any place in the log.
    ladder = models.ForeignKey(Ladder, models.PROTECT, related_name="+", db_index=False)
    played_at = models.DateTimeField()
    game_points = models.FloatField()
    # Of the game points that one player could have had, from 0 to 1.
    share = models.FloatField()
    score = models.IntegerField(null=True, blank=True)
    # Null until the fold has reached it.
    before = models.FloatField(null=True, blank=True)
    after = models.FloatField(null=True, blank=True)
    results_before = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["result", "member"], name="one_line_each")]
        indexes = [models.Index(fields=["member", "ladder", "played_at", "result"])]

    def __str__(self) -> str:
        return f"{self.member}, {self.result}"

    @property
    def change(self) -> int | None:
        """The difference of the rounded ratings, so that the figures on a page add up."""
        if self.before is None or self.after is None:
            return None
        return round(self.after) - round(self.before)


class Rating(models.Model):
    """A member's rating after their latest result: a cache of the log."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="ratings")
    member = models.ForeignKey(Member, models.CASCADE, related_name="ratings")
    # An imported starting rating. Unlike the rest, it does not follow from the log.
    start = models.FloatField(null=True, blank=True)
    value = models.FloatField()
    results = models.PositiveIntegerField(default=0)
    last_change = models.IntegerField(default=0)
    last_played = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ladder", "member"], name="one_rating")]
        indexes = [models.Index(fields=["ladder", "-value"])]

    def __str__(self) -> str:
        return f"{self.member}: {self.shown}"

    @property
    def shown(self) -> int:
        return round(self.value)


class Season(models.Model):
    name = models.CharField(_("name"), max_length=80)
    first_day = models.DateField()
    last_day = models.DateField()
    fewest_results = _setting(_("results needed for a place"), 3, 1, 1000)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])


class SeasonPlace(models.Model):
    """Kept as it stood when the season was closed, whatever is corrected later."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="places")
    ladder = models.ForeignKey(Ladder, models.PROTECT, related_name="+")
    member = models.ForeignKey(Member, models.PROTECT, related_name="season_places")
    rank = models.PositiveIntegerField()
    # Its part of the ladder: established, provisional or inactive. Empty if that was not kept.
    group = models.CharField(max_length=12, blank=True)
    rating = models.IntegerField()
    results = models.PositiveIntegerField()

    class Meta:
        ordering = ["-season__last_day", "season_id", "ladder_id", "rank", "pk"]

    def __str__(self) -> str:
        return f"{self.season}: {self.member}"

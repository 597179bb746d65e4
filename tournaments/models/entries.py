from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.players.models import Member
from tournaments.models.events import Tournament, draw_lot
from tournaments.models.teams import Team

__all__ = ["ByeRequest", "Entry", "Helper", "KeptApart", "Placing", "Reply", "draw_lot"]


class Entry(models.Model):
    class Status(models.TextChoices):
        PLAYING = "playing", _("Playing")
        WAITING = "waiting", _("Waiting list")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        # Left out of the pairings after a no-show, until they say that they are back.
        MISSING = "missing", _("Absent")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    member = models.ForeignKey(Member, models.PROTECT, related_name="entries")
    # The starting number: by the seeding at the start, then in order of late entry.
    number = models.PositiveIntegerField(null=True, blank=True)
    # Drawn on entry, so that asking for another preview never draws again.
    lot = models.PositiveIntegerField(default=draw_lot)
    # As it stood when the number was given.
    rating = models.IntegerField(null=True, blank=True)
    team = models.CharField(max_length=40, blank=True)
    # In a team event: their team, and their place in its order.
    squad = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="entries")
    squad_place = models.PositiveSmallIntegerField(default=0)
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    checked_in = models.BooleanField(default=False)
    # At a drop-in night: since when they have been here and at no table, and a cache of their card,
    # as each line's table id and fields, so that a result costs no more late in the night.
    free_since = models.DateTimeField(null=True, blank=True)
    results = models.JSONField(default=list, blank=True)
    # A round robin's leaver, whose results stay rated but count for nobody in the standings.
    is_struck_out = models.BooleanField(default=False)
    # A cache of the standings, for the trophies on profiles. Null until the end, and for a no-show.
    final_rank = models.PositiveIntegerField(null=True, blank=True)
    # Likewise, for a series. An event that an earlier version finished gets them as it joins one.
    final_points = models.FloatField(default=0)
    has_played = models.BooleanField(default=False)
    # The final placing, their own or their team's, that they were last told.
    told_rank = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = [models.F("number").asc(nulls_last=True), "pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "member"], name="one_entry_each"),
            models.UniqueConstraint(fields=["tournament", "number"], name="one_entry_per_number"),
        ]

    def __str__(self) -> str:
        return str(self.member)

    def get_absolute_url(self) -> str:
        return reverse("player-card", args=[self.tournament.slug, self.number])

    @property
    def is_playing(self) -> bool:
        return self.status == self.Status.PLAYING


class Placing(models.Model):
    """As the sheet of a past event gave it."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="placing")
    rank = models.PositiveIntegerField()
    points = models.FloatField(null=True, blank=True)
    # Under the tournament's `sheet_headings`.
    cells = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return f"{self.rank}. {self.entry}"


class ByeRequest(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="bye_requests")
    round = models.PositiveSmallIntegerField()
    # Null for the tournament's own setting. An imported file can give any.
    share = models.FloatField(null=True, blank=True)

    class Meta:
        ordering = ["round"]
        constraints = [models.UniqueConstraint(fields=["entry", "round"], name="one_request")]

    def __str__(self) -> str:
        return f"{self.entry}, round {self.round}"


class Reply(models.Model):
    """Whether a member is coming to an event's next night."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="replies")
    member = models.ForeignKey(Member, models.CASCADE, related_name="replies")
    # The night's first round.
    round = models.PositiveSmallIntegerField()
    is_coming = models.BooleanField()

    class Meta:
        ordering = ["member"]
        verbose_name_plural = "replies"
        constraints = [models.UniqueConstraint(fields=["tournament", "member"], name="one_reply")]

    def __str__(self) -> str:
        return str(self.member)


class KeptApart(models.Model):
    one = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    other = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    # Empty for all of them. Only a TRF can give some.
    rounds = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["one", "other"], name="kept_apart_once")]

    def __str__(self) -> str:
        return f"{self.one} – {self.other}"


class Helper(models.Model):
    """A member who may check people in, pair and enter results, in this event only."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="helpers")
    member = models.ForeignKey(Member, models.CASCADE, related_name="helping")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "member"], name="helps_once")]

    def __str__(self) -> str:
        return str(self.member)

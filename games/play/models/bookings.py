from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.notices.models import CalendarEntry
from games.play.models.matches import Match, Participant

# Whoever opens the waiting room this close to the time has arrived.
DOORS_OPEN = timedelta(minutes=15)
NOTE_LENGTH = 200
MOST_TIMES_AT_ONCE = 6


class Booking(CalendarEntry):
    """The time of one leg. A second leg that has none follows the first."""

    class Stage(models.TextChoices):
        ARRANGING = "arranging"
        FIXED = "fixed"
        # The time has come, and the waiting room is open.
        OPEN = "open"
        OVER = "over"
        # Someone did not come.
        MISSED = "missed"

    PENDING = (Stage.ARRANGING, Stage.FIXED, Stage.OPEN)

    match = models.ForeignKey(Match, models.CASCADE, related_name="bookings", db_index=False)
    leg = models.PositiveSmallIntegerField(default=1)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.ARRANGING)
    # Until a time is fixed, this is the fallback, if there is one.
    at = models.DateTimeField(null=True, blank=True)
    # A time that was fixed and has been dropped, which calendars show as cancelled.
    dropped_at = models.DateTimeField(null=True, blank=True)
    is_agreed = models.BooleanField(default=False)
    agree_by = models.DateTimeField(null=True, blank=True)
    latest = models.DateTimeField(null=True, blank=True)
    # Of whatever comes next: the deadline, a reminder, the opening or the end of the grace time.
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # The round's fallback, near which this table's own is chosen. Null where a person chose it.
    usual_at = models.DateTimeField(null=True, blank=True)
    # Since when it has needed a time, and the positions of those who have said anything since.
    asked_at = models.DateTimeField(null=True, blank=True)
    heard_from = models.JSONField(default=list, blank=True)
    # When those who owe an answer are next reminded, and when they last were.
    chase_at = models.DateTimeField(null=True, blank=True, db_index=True)
    chased_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["leg"]
        constraints = [models.UniqueConstraint(fields=["match", "leg"], name="one_booking_a_leg")]

    def __str__(self) -> str:
        return f"Match {self.match_id}, time of leg {self.leg}"

    def get_absolute_url(self) -> str:
        return reverse("match-times", args=[self.match_id])

    @property
    def is_pending(self) -> bool:
        return self.stage in self.PENDING

    @property
    def is_unarranged(self) -> bool:
        return self.stage == self.Stage.ARRANGING and self.agree_by is not None

    def admits(self, now: datetime) -> bool:
        is_set = self.stage in (self.Stage.FIXED, self.Stage.OPEN)
        return is_set and self.at is not None and now >= self.at - DOORS_OPEN


class Proposal(models.Model):
    """Answered ones are kept, to show an organiser who tried to arrange a match that was missed."""

    class Status(models.TextChoices):
        OPEN = "open", _("open")
        AGREED = "agreed", _("agreed")
        DECLINED = "declined", _("declined")
        WITHDRAWN = "withdrawn", _("withdrawn")
        LAPSED = "lapsed", _("lapsed")

    booking = models.ForeignKey(Booking, models.CASCADE, related_name="proposals")
    by = models.ForeignKey(Participant, models.CASCADE, related_name="proposals")
    # For "now", when the offer runs out.
    at = models.DateTimeField()
    is_now = models.BooleanField(default=False)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    # Positions, starting with the proposer's.
    accepted = models.JSONField()
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    made_at = models.DateTimeField()
    # Among times that were offered together, the id of the first. Null for that one itself.
    offered_with = models.BigIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.by}: {self.at}"

    @property
    def offer_id(self) -> int:
        return self.offered_with or self.pk

    def is_open(self, now: datetime) -> bool:
        return self.status == self.Status.OPEN and self.at > now


def awaiting_answer(on_offer: Sequence[Proposal], position: int, players: int) -> list[Proposal]:
    """One time of an offer is answer enough, until all have answered and their choices differ."""
    found = []
    for offer_id in dict.fromkeys(each.offer_id for each in on_offer):
        times = [each for each in on_offer if each.offer_id == offer_id]
        answered = {at for each in times for at in each.accepted}
        favourite = max(times, key=lambda each: len(each.accepted))
        if position not in answered:
            found += times
        elif len(answered) == players and position not in favourite.accepted:
            found.append(favourite)
    return found

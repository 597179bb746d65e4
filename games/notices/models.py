from uuid import uuid4

from django.db import models
from django.urls import reverse

from games.notices.kinds import KINDS, LEGS
from games.players.models import Member
from games.players.times import when


class Notice(models.Model):
    """It holds facts and not a sentence, so that it is read in its member's zone and language."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=20)
    who = models.TextField(blank=True)
    what = models.TextField(blank=True)
    time = models.DateTimeField(null=True, blank=True)
    # 0 unless it concerns one leg of a match whose legs have times of their own.
    leg = models.PositiveSmallIntegerField(default=0)
    note = models.TextField(blank=True)
    path = models.CharField(max_length=200)
    created_at = models.DateTimeField(db_index=True)
    # False if its member wants it by mail alone.
    is_shown = models.BooleanField()
    is_seen = models.BooleanField(default=False)
    # A copy that is only mailed, and has tries of its own.
    is_for_guardian = models.BooleanField(default=False)
    mail_due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    mail_tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["member", "is_seen"])]

    def __str__(self) -> str:
        facts = {"who": self.who, "what": self.what, "time": self.time and when(self.time)}
        kind = KINDS[self.kind]
        if self.leg and kind.of_one_leg:
            return str(kind.of_one_leg) % (facts | {"leg": LEGS[self.leg]})
        return str(kind.text) % facts


class Preferences(models.Model):
    """Without a row, a member gets every notice both ways and has no calendar feed."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="preferences")
    not_on_site = models.JSONField(default=list, blank=True)
    not_by_mail = models.JSONField(default=list, blank=True)
    feed_token = models.CharField(max_length=32, unique=True, null=True, blank=True)

    def __str__(self) -> str:
        return str(self.member)


class CalendarEntry(models.Model):
    """What a calendar needs in order to move an event, and not add a second one."""

    uid = models.UUIDField(default=uuid4)
    sequence = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField()

    class Meta:
        abstract = True


class NewsItem(CalendarEntry):
    """An announcement. With a time it is a club event too."""

    title = models.CharField(max_length=100)
    text = models.TextField(blank=True)
    happens_at = models.DateTimeField(null=True, blank=True)
    place = models.CharField(max_length=100, blank=True)
    posted_at = models.DateTimeField()

    class Meta:
        ordering = ["-posted_at", "-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("news-item", args=[self.pk])

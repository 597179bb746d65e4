from typing import Any
from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.urls import reverse

from games.players.models import Member


class CalendarEntry(models.Model):
    """What a calendar needs in order to move an event, and not add a second one."""

    uid = models.UUIDField(default=uuid4)
    sequence = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField()

    class Meta:
        abstract = True


class NewsQuerySet(models.QuerySet["NewsItem"]):
    def public(self) -> "NewsQuerySet":
        return self.filter(send_at=None, audience="")

    def sent_to(self, member: Member) -> "NewsQuerySet":
        is_theirs = Q(audience="") | Q(pk__in=member.news_read.values("item"))
        return self.filter(is_theirs, send_at=None)

    def seen_by(self, viewer: Any) -> "NewsQuerySet":
        if getattr(viewer, "is_organiser", False):
            return self
        return self.sent_to(viewer) if viewer.is_authenticated else self.public()


class NewsItem(CalendarEntry):
    """An announcement. With a time it is a club event too."""

    title = models.CharField(max_length=100)
    text = models.TextField(blank=True)
    happens_at = models.DateTimeField(null=True, blank=True)
    place = models.CharField(max_length=100, blank=True)
    posted_at = models.DateTimeField()
    # A key of `audiences`, or empty for the whole club, and what it was called when it was chosen.
    audience = models.CharField(max_length=60, blank=True, default="")
    audience_name = models.TextField(blank=True, default="")
    # Only until it has gone out.
    send_at = models.DateTimeField(null=True, blank=True, db_index=True)

    objects = NewsQuerySet.as_manager()

    class Meta:
        ordering = ["-posted_at", "-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("news-item", args=[self.pk])


class NewsReader(models.Model):
    """One of those to whom an announcement went that is not for the whole club."""

    item = models.ForeignKey(NewsItem, models.CASCADE, related_name="readers")
    member = models.ForeignKey(Member, models.CASCADE, related_name="news_read")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "member"], name="reads_once")]

    def __str__(self) -> str:
        return f"{self.item}: {self.member}"


class Broadcast(models.Model):
    """A notice on its way to many members, who are told a few at a time in order of id."""

    kind = models.CharField(max_length=20)
    facts = models.JSONField()
    due_at = models.DateTimeField(db_index=True)
    told_up_to = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return self.kind

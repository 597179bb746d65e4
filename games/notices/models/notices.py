from collections.abc import Sequence

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db import models

from games.notices.kinds import KINDS, LEGS
from games.notices.links import answer_path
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
    # A final placing, an offer of times that its link can answer, and an announcement to quote.
    place = models.PositiveIntegerField(null=True, blank=True)
    offer_id = models.BigIntegerField(null=True, blank=True)
    news_id = models.BigIntegerField(null=True, blank=True)
    path = models.CharField(max_length=200)
    created_at = models.DateTimeField(db_index=True)
    # False if its member wants it by mail alone.
    is_shown = models.BooleanField()
    is_seen = models.BooleanField(default=False)
    # A copy that is only mailed, and has tries of its own.
    is_for_guardian = models.BooleanField(default=False)
    mail_due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    mail_tries = models.PositiveSmallIntegerField(default=0)

    # Until it is stored: the subscriptions, by id, to which it is to be pushed.
    pushed_to: Sequence[int] = ()

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["member", "is_seen"])]

    def __str__(self) -> str:
        facts = {"who": self.who, "what": self.what, "time": self.time and when(self.time)}
        facts["place"], kind = ordinal(self.place or ""), KINDS[self.kind]
        if self.leg and kind.of_one_leg:
            return str(kind.of_one_leg) % (facts | {"leg": LEGS[self.leg]})
        return str(kind.text) % facts

    @property
    def link(self) -> str:
        """From a mail or a push, whose reader may not be signed in."""
        return answer_path(self.member_id, self.offer_id) if self.offer_id else self.path


class Preferences(models.Model):
    """Without a row, a member gets every notice in every way and has no calendar feed."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="preferences")
    not_on_site = models.JSONField(default=list, blank=True)
    not_by_mail = models.JSONField(default=list, blank=True)
    not_by_push = models.JSONField(default=list, blank=True)
    # What their guardian has unsubscribed from.
    not_to_guardian = models.JSONField(default=list, blank=True)
    feed_token = models.CharField(max_length=32, unique=True, null=True, blank=True)

    def __str__(self) -> str:
        return str(self.member)

from django.db import models
from django.db.models import Q

from games.players.models import Member

ENDPOINT_LENGTH = 1000


class PushKey(models.Model):
    """The site's identity to the push services. It is here so that a backup keeps phones' trust."""

    private_pem = models.TextField()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_push_key")]

    def __str__(self) -> str:
        return "Push key"


class Subscription(models.Model):
    """One browser that takes pushes."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="subscriptions")
    endpoint = models.CharField(max_length=ENDPOINT_LENGTH, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.member)


class Push(models.Model):
    """A notice that waits to be pushed to one browser."""

    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="pushes")
    # No foreign key, which would make taking notices back cost a query for each kind of dependant.
    notice_id = models.BigIntegerField()
    is_in_bulk = models.BooleanField(default=False)
    due_at = models.DateTimeField(db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "pushes"

    def __str__(self) -> str:
        return f"Notice {self.notice_id}"

from datetime import timedelta

from django.db import models


class Announcement(models.Model):
    """An event that a command left for the embedded site, which shares only the database."""

    topic = models.CharField(max_length=100)
    event = models.JSONField()

    def __str__(self) -> str:
        return self.topic


class Uptime(models.Model):
    """One row: the last moment at which a web process could reach the database."""

    alive_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.alive_at)


class Outage(models.Model):
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.began_at} to {self.ended_at}"

    @property
    def length(self) -> timedelta:
        """To the nearest unit that suits it."""
        seconds = (self.ended_at - self.began_at).total_seconds()
        unit = next((each for each in (86400, 3600, 60) if seconds >= 2 * each), 1)
        return timedelta(seconds=unit * round(seconds / unit))

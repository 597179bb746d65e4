from django.db import models


class Announcement(models.Model):
    """An event that a command left for the embedded site, which shares only the database."""

    topic = models.CharField(max_length=100)
    event = models.JSONField()

    def __str__(self) -> str:
        return self.topic

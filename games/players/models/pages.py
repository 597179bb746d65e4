from django.db import models
from django.urls import reverse


class Picture(models.Model):
    """In the database, so that it is in every backup and on every server."""

    # Of its content, so that a browser can keep it for good.
    digest = models.CharField(max_length=32, primary_key=True)
    content = models.BinaryField()
    content_type = models.CharField(max_length=20)

    def __str__(self) -> str:
        return self.digest


class ClubPage(models.Model):
    title = models.CharField(max_length=80)
    slug = models.SlugField(max_length=70, unique=True)
    # Markdown.
    text = models.TextField()
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    picture_text = models.CharField(max_length=200, blank=True)
    is_for_members = models.BooleanField(default=False)
    # Rises with each save, so that no organiser overwrites another's unseen.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("club-page", args=[self.slug])

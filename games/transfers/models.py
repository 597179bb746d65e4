from django.db import models
from django.urls import reverse


class Import(models.Model):
    """A file on its way in. Once confirmed, it is carried to its end even across a restart."""

    class Kind(models.TextChoices):
        MEMBERS = "members"
        RESULTS = "results"

    class Status(models.TextChoices):
        WAITING = "waiting"
        READING = "reading"
        # Its dates could be read two ways.
        ASKING = "asking"
        REFUSED = "refused"
        READY = "ready"
        APPLYING = "applying"
        DONE = "done"

    kind = models.CharField(max_length=10, choices=Kind)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    # Empty for a command's import, which reads its own file.
    filename = models.CharField(max_length=100)
    # Emptied once it has been read.
    content = models.BinaryField(default=bytes)
    date_order = models.CharField(max_length=3, blank=True)
    problems = models.JSONField(default=list)
    # What the preview shows.
    summary = models.JSONField(default=dict)
    # Batches refer to people by their place in this list of ids and of names still to be enrolled.
    people = models.JSONField(default=list)
    rows = models.PositiveIntegerField(default=0)
    rows_done = models.PositiveIntegerField(default=0)
    rows_added = models.PositiveIntegerField(default=0)
    # Of the organiser who sent it, for the problems that it may have.
    language = models.CharField(max_length=10, blank=True)
    touched_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.filename

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.pk])


class Batch(models.Model):
    """As many checked rows as one short transaction can store, which also deletes it."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="batches")
    rows = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.job}, batch {self.pk}"


class ImportedRow(models.Model):
    """A digest of a results row as written, which outlasts corrections, merges and departures."""

    mark = models.CharField(max_length=32, primary_key=True)

    def __str__(self) -> str:
        return self.mark

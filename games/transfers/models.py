from django.db import models
from django.urls import reverse

from games.players.models import Member
from games.sheets.choices import Choices
from games.sheets.notes import Notes


class Import(models.Model):
    """A file on its way in. Once confirmed, it is carried to its end even across a restart."""

    class Kind(models.TextChoices):
        MEMBERS = "members"
        RESULTS = "results"
        STANDINGS = "standings"
        TRF = "trf"

    class Status(models.TextChoices):
        WAITING = "waiting"
        READING = "reading"
        # It waits for a choice.
        ASKING = "asking"
        REFUSED = "refused"
        READY = "ready"
        APPLYING = "applying"
        DONE = "done"
        UNDOING = "undoing"
        UNDONE = "undone"
        # A TRF, which is read afresh for each look at it, and imported within one request.
        HELD = "held"
        CLAIMED = "claimed"

    kind = models.CharField(max_length=10, choices=Kind)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    # Empty while a command is reading its own file.
    filename = models.CharField(max_length=100)
    # Emptied once it is confirmed, as are the choices and the notes.
    content = models.BinaryField(default=bytes)
    date_order = models.CharField(max_length=3, blank=True)
    choices = models.JSONField(default=dict)
    notes = models.JSONField(default=dict)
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
        return reverse("trf-preview" if self.kind == self.Kind.TRF else "import", args=[self.pk])

    @property
    def chosen(self) -> Choices:
        return Choices(**{"date_order": self.date_order} | self.choices)

    @property
    def noted(self) -> Notes:
        return Notes(**self.notes)

    @property
    def can_be_undone(self) -> bool:
        is_done = self.status == self.Status.DONE
        return is_done and (self.traces.exists() or self.member_changes.exists())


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


class Trace(models.Model):
    """What one batch stored, as its kind of import needs it to take that back."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="traces")
    stored = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.job}, trace {self.pk}"


class MemberChange(models.Model):
    """Apart from the traces, so that a member's details go when they do."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="member_changes")
    member = models.ForeignKey(Member, models.CASCADE, related_name="import_changes")
    is_new = models.BooleanField()
    # Each as `member_changes.details_of` gives it.
    before = models.JSONField()
    after = models.JSONField()

    def __str__(self) -> str:
        return f"{self.job}: {self.member}"


class ColumnChoice(models.Model):
    """What a heading was said to mean, for the next file."""

    kind = models.CharField(max_length=10, choices=Import.Kind)
    # A digest of one heading, or of all of a file's.
    key = models.CharField(max_length=32)
    fields = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="one_column_choice")]

    def __str__(self) -> str:
        return self.fields

from django.db import models

from games.chat.phrases import PHRASES
from games.play.models import Match
from games.players.models import Member

# So that one fits in a socket's message, whatever its characters.
MESSAGE_LENGTH = 400
KEY_LENGTH = 40


def thread_path(match_id: int) -> str:
    return f"{Match(pk=match_id).times_url}#thread"


class Message(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="messages", db_index=False)
    author = models.ForeignKey(Member, models.CASCADE, related_name="messages")
    # It has one of these two, and neither once an organiser has removed it.
    text = models.TextField(blank=True)
    phrase = models.CharField(max_length=20, blank=True)
    # Chosen by its sender, so that one sent twice is stored once. Null after a merge.
    key = models.CharField(max_length=KEY_LENGTH, null=True, blank=True)  # noqa: DJ001
    sent_at = models.DateTimeField()
    # When those who have still not read it are sent a notice.
    tell_at = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["match", "author", "key"], name="each_message_once")
        ]

    def __str__(self) -> str:
        return str(PHRASES.get(self.phrase, self.text))

    @property
    def is_removed(self) -> bool:
        return not (self.text or self.phrase)


class ReadMark(models.Model):
    """How one reader stands with one match's thread."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="read_marks", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="read_marks")
    # A message's id.
    read_up_to = models.BigIntegerField(default=0)
    is_muted = models.BooleanField(default=False)
    # They have a notice of it, and get no other until they have read it.
    is_told = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "member"], name="one_mark_each")]

    def __str__(self) -> str:
        return f"{self.member}, match {self.match_id}"


class Complaint(models.Model):
    """A report of a message, until an organiser has dealt with it."""

    message = models.ForeignKey(Message, models.CASCADE, related_name="complaints")
    by = models.ForeignKey(Member, models.CASCADE, related_name="complaints")
    is_open = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["message", "by"], name="reported_once")]

    def __str__(self) -> str:
        return str(self.by)

from django.db import models

from games.play.models.bookings import NOTE_LENGTH
from games.play.models.terms import Terms
from games.players.models import Member


class Challenge(Terms):
    """An offer of a match. It is deleted when it is taken up, turned down or out of date."""

    host = models.ForeignKey(Member, models.CASCADE, related_name="challenges")
    players = models.PositiveSmallIntegerField(default=2)
    # Shown in the lobby, for anyone to take a seat.
    is_open = models.BooleanField()
    expires_at = models.DateTimeField(db_index=True)
    # For a match that is not to start at once.
    proposed_at = models.DateTimeField(null=True, blank=True)
    fallback_at = models.DateTimeField(null=True, blank=True)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)

    # Set by `with_stakes`: what a win, a draw and a loss would do to the viewer's rating.
    stake: tuple[int, ...] = ()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.host}: {self.game_title}"

    @property
    def seats_taken(self) -> int:
        return 1 + sum(guest.accepted for guest in self.guests.all())

    @property
    def has_free_seat(self) -> bool:
        return 1 + len(self.guests.all()) < self.players


class Guest(models.Model):
    """Someone invited to a challenge, or seated at it until the table is full."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="guests")
    member = models.ForeignKey(Member, models.CASCADE, related_name="guest_seats")
    accepted = models.BooleanField(default=False)
    wants_other_time = models.BooleanField(default=False)
    # In a game for teams: not to be the host's partner, even if nobody else takes that seat.
    is_rival = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["challenge", "member"], name="guest_once")]

    def __str__(self) -> str:
        return str(self.member)


class ChosenTerms(Terms):
    """Those of a member's latest challenge for two at one game, which outlast it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="chosen_terms")
    chosen_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "game", "variant"], name="one_choice_a_game")
        ]

    def __str__(self) -> str:
        return f"{self.member}: {self.game_title}"

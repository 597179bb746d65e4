from datetime import timedelta
from typing import TYPE_CHECKING, Protocol

from django.db import models
from django.urls import reverse

from games.play.models.terms import Terms
from games.players.belonging import Belonging
from games.players.models import Member
from games.ratings.models import Result, ResultLine
from games.rules.contract import Exit
from games.rules.matches import Placing, seat_in_leg
from games.rules.verdicts import Verdict

if TYPE_CHECKING:
    from games.play.models.games import Game


class Fixture(Protocol):
    """A match's place in an event."""

    @property
    def is_reported(self) -> bool:
        """A player has sent in its result, which has yet to be confirmed."""

    @property
    def is_cancelled(self) -> bool:
        """Its whole event is."""

    def get_absolute_url(self) -> str: ...


FIXTURES = Belonging[Fixture]()


class Match(Terms):
    """The unit of pairing and rating. One played over the board has a result and no games."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        FINISHED = "finished"
        # Decided without play, and so never rated.
        FORFEITED = "forfeited"
        ABORTED = "aborted"
        VOID = "void"

    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    # Paired by an event, so it cannot be aborted and a no-show forfeits.
    official = models.BooleanField(default=False)
    # False when it is played on a real board.
    online = models.BooleanField(default=True)
    # An organiser has set the result of an online match, whatever its games say.
    is_ruled = models.BooleanField(default=False)
    # While it is adjourned: the result that its event is paired on.
    provisional = models.JSONField(null=True, blank=True)
    # The result that the ladder has, where that differs from the one that its event keeps.
    rated_as = models.JSONField(null=True, blank=True)
    # The start that was drawn for a real board. An online match's is with its games.
    deal = models.JSONField(null=True, blank=True)
    paused_at = models.DateTimeField(null=True, blank=True)
    players = models.PositiveSmallIntegerField()
    legs = models.PositiveSmallIntegerField()
    # The latest leg to have started.
    leg = models.PositiveSmallIntegerField(default=0)
    # Two players have moved, so the match will be played to its end and counted.
    begun = models.BooleanField(default=False)
    next_leg_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # The next leg waits for its booking, and not for `next_leg_at`.
    is_booked = models.BooleanField(default=False)
    has_bots = models.BooleanField(default=False)
    bots_due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # Its players' accuracy has still to be worked out.
    awaits_review = models.BooleanField(default=False, db_index=True)
    # Counts every change, so that a client can tell when it has missed one.
    version = models.PositiveIntegerField(default=0)
    opened_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)
    rated_result = models.OneToOneField(
        Result, models.SET_NULL, null=True, blank=True, related_name="match"
    )

    class Meta:
        indexes = [models.Index(fields=["status"]), models.Index(fields=["ended_at", "id"])]

    def __str__(self) -> str:
        return " – ".join(str(each.member) for each in self.participants.all())

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def page_topic(self) -> str:
        """Of the pages about it, other than its board."""
        return f"match.{self.pk}"

    @property
    def times_url(self) -> str:
        return reverse("match-times", args=[self.pk])

    @property
    def is_practice(self) -> bool:
        """One person against the computer, for fun."""
        people = (each for each in self.participants.all() if not each.member.bot)
        return self.has_bots and not self.official and len(list(people)) == 1

    @property
    def can_hold_players(self) -> bool:
        """Whether others wait on a live clock, so that its players are kept from other games."""
        return self.pace == self.Pace.LIVE and self.players > 1

    @property
    def is_between_legs(self) -> bool:
        return self.leg > 0 and (self.is_booked or self.next_leg_at is not None)

    @property
    def is_playing(self) -> bool:
        return self.status == self.Status.PLAYING

    @property
    def fixture(self) -> Fixture | None:
        return FIXTURES.of(self)

    @property
    def is_reported(self) -> bool:
        """Played on a real board, by a player's account that has yet to be confirmed."""
        return not self.online and self.fixture is not None and self.fixture.is_reported

    @property
    def absent_from_leg_two(self) -> list["Participant"]:
        if not self.bookings.filter(leg=2, stage="missed").exists():
            return []
        out = self.games.filter(leg=2, moves__exit=Exit.TIME).values_list("moves__seat", flat=True)
        return [each for each in self.participants.all() if self.seat_of(each.position, 2) in out]

    @property
    def verdict(self) -> Verdict | None:
        """Its result, if it has one."""
        if self.is_playing:
            return None
        players = [each for each in self.participants.all() if each.rank is not None]
        placings = (Placing(each.rank or 0, each.game_points, each.score) for each in players)
        return Verdict(
            tuple(placings), frozenset(each.position for each in players if each.forfeited)
        )

    @property
    def provisional_verdict(self) -> Verdict | None:
        return Verdict.load(self.provisional) if self.provisional else None

    @property
    def rated_verdict(self) -> Verdict | None:
        """None unless it has been corrected for the ratings only."""
        return Verdict.load(self.rated_as) if self.rated_as else None

    @property
    def bot_pause(self) -> timedelta | None:
        """Before a bot acts: about as long as a person needs to take in the last move."""
        if not self.has_bots:
            return None
        return min(self.rules.usual_clock.increment / 8, self.base_time / 100)

    @property
    def in_finishing_order(self) -> list["Participant"]:
        """A pair of legs keeps its seat order, by which its result is written."""
        players = list(self.participants.all())
        return players if self.legs > 1 else sorted(players, key=lambda each: each.rank or 0)

    def read_players(self) -> list["Participant"]:
        """Afresh, with their members."""
        return list(self.participants.select_related("member"))

    def read_games(self, **equal: int | str) -> list["Game"]:
        """Afresh."""
        return list(self.games.filter(**equal))

    def seat_of(self, position: int, leg: int) -> int:
        return seat_in_leg(position, leg, self.players)


class Participant(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="participants")
    member = models.ForeignKey(Member, models.PROTECT, related_name="participations")
    # Also the seat in leg one.
    position = models.PositiveSmallIntegerField()
    # As it stood when the match opened.
    rating = models.IntegerField(null=True, blank=True)
    arrived = models.BooleanField(default=False)
    ready = models.BooleanField(default=False)
    forfeited = models.BooleanField(default=False)
    # Why they ask for a forfeit to be overturned. Only they and the organisers see it.
    appeal = models.TextField(blank=True, default="")
    game_points = models.FloatField(default=0)
    score = models.IntegerField(null=True, blank=True)
    rank = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["match", "position"], name="one_per_position"),
            models.UniqueConstraint(fields=["match", "member"], name="one_position_each"),
        ]

    def __str__(self) -> str:
        return str(self.member)

    @property
    def rating_line(self) -> ResultLine | None:
        result = self.match.rated_result
        lines = result.lines.all() if result else ()
        return next((line for line in lines if line.member_id == self.member_id), None)

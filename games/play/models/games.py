from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import models
from django.urls import reverse

from games.play.models.matches import Match, Participant
from games.rules.clocks import Clock
from games.rules.contract import Action, Exit, Json, Outcome, Setup
from games.rules.matches import adjudicated

MILLISECOND = timedelta(milliseconds=1)


class LogEntry(NamedTuple):
    """A move as everyone may see it."""

    number: int
    seat: int
    text: str
    played_at: datetime


class Game(models.Model):
    """One leg. Its deal and its moves are the truth; the fields after them are caches."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        FINISHED = "finished"
        CALLED_OFF = "called-off"

    match = models.ForeignKey(Match, models.CASCADE, related_name="games")
    leg = models.PositiveSmallIntegerField()
    rules_version = models.PositiveSmallIntegerField()
    deal = models.JSONField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    # Each seat's rank, if an organiser ended the game.
    adjudication = models.JSONField(null=True, blank=True)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)

    snapshot = models.JSONField()
    move_count = models.PositiveIntegerField(default=0)
    # By seat, not counting resignations and flags.
    moves_made = models.JSONField()
    turn = models.PositiveSmallIntegerField(null=True, blank=True)
    # Those who have no further part, while the others play on.
    seats_out = models.JSONField(default=list)

    remaining_ms = models.JSONField(default=list)
    clock_seat = models.PositiveSmallIntegerField(null=True, blank=True)
    clock_since = models.DateTimeField()
    # When the seat in turn loses on time or, if no clock runs, becomes a no-show. With no seat in
    # turn, when the sweep is to end the leg.
    deadline = models.DateTimeField(null=True, blank=True, db_index=True)

    # A snapshot and its state, which may have worked things out that the next move can use.
    _loaded: tuple[Json, Any] | None = None
    # As much of the move list as has been read.
    known_log: Sequence[LogEntry] = ()

    CLOCK = ("remaining_ms", "clock_seat", "clock_since", "deadline")
    PROGRESS = ("snapshot", "move_count", "moves_made", "turn", "seats_out", *CLOCK)

    class Meta:
        ordering = ["leg"]
        constraints = [models.UniqueConstraint(fields=["match", "leg"], name="each_leg_once")]

    def __str__(self) -> str:
        return f"Match {self.match_id}, leg {self.leg}"

    def get_absolute_url(self) -> str:
        return reverse("leg", args=[self.match_id, self.leg])

    @property
    def is_playing(self) -> bool:
        return self.status == self.Status.PLAYING

    @property
    def setup(self) -> Setup:
        match = self.match
        return Setup(match.variant, match.players, tuple(match.options), self.deal)

    def state(self) -> Any:
        if self._loaded is None or self._loaded[0] is not self.snapshot:
            self._loaded = self.snapshot, self.match.rules.load(self.setup, self.snapshot)
        return self._loaded[1]

    def keep_snapshot(self, state: Any) -> None:
        self.snapshot = self.match.rules.dump(state)
        self._loaded = self.snapshot, state

    def outcome(self) -> Outcome | None:
        if self.adjudication:
            return adjudicated(self.adjudication)
        return None if self.is_playing else self.match.rules.outcome(self.state())

    def actions(self) -> list[Action]:
        rows = self.moves.values_list("seat", "move", "exit")[: self.move_count]
        return [Action(seat, move, Exit(way) if way else None) for seat, move, way in rows]

    def read_log(self) -> Sequence[LogEntry]:
        if len(self.known_log) < self.move_count:
            Move.attach_logs([self])
        return self.known_log[: self.move_count]

    @property
    def clock(self) -> Clock | None:
        control = self.match.time_control
        if control is None:
            return None
        remaining = tuple(left * MILLISECOND for left in self.remaining_ms)
        return Clock(control, remaining, self.clock_seat, self.clock_since)

    def keep_clock(self, clock: Clock) -> None:
        self.remaining_ms = [left // MILLISECOND for left in clock.remaining]
        self.clock_seat, self.clock_since = clock.running, clock.since


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="seats")
    rank = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="each_seat_once")]

    def __str__(self) -> str:
        return f"{self.game}, seat {self.number}"


class Move(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    # A row has either a move, which may hold secrets, or an exit.
    move = models.JSONField(null=True, blank=True)
    exit = models.CharField(max_length=10, blank=True)
    # What the move list shows to everyone.
    text = models.TextField()
    played_at = models.DateTimeField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="each_move_once")]

    def __str__(self) -> str:
        return self.text

    @property
    def action(self) -> Action:
        return Action(self.seat, self.move, Exit(self.exit) if self.exit else None)

    @classmethod
    def attach_logs(cls, games: Sequence[Game]) -> None:
        """Read the move lists of all these games in one query."""
        logs: dict[int, list[LogEntry]] = {game.pk: [] for game in games}
        rows = cls.objects.filter(game__in=list(logs)).values_list("game", *LogEntry._fields)
        for game_id, *entry in rows:
            logs[game_id].append(LogEntry(*entry))
        for game in games:
            game.known_log = logs[game.pk]

import json

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.notices.models import CalendarEntry
from games.play.models import Match
from games.players.models import Member
from games.rules.verdicts import Verdict
from tournaments.models.entries import Entry
from tournaments.models.events import Tournament


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    is_knockout = models.BooleanField(default=False)
    # On the first round of a stage: the starting numbers of those who could take part in it,
    # and the places in its draw that an organiser exchanged.
    pool = models.JSONField(default=list, blank=True)
    swaps = models.JSONField(default=list, blank=True)
    # Knockout results that a correction has struck out, kept in case it is itself corrected.
    struck_out = models.JSONField(default=dict, blank=True)
    # The drawn start of all its real boards, where they are played at once.
    deal = models.JSONField(null=True, blank=True)
    started_at = models.DateTimeField()
    timer_ends_at = models.DateTimeField(null=True, blank=True)
    # Null for a round that is played at once.
    fallback_at = models.DateTimeField(null=True, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="each_round_once")
        ]

    def __str__(self) -> str:
        return self.tournament.round_title(self.number)

    @property
    def is_in_window(self) -> bool:
        return self.closes_at is not None and not self.ended_at and timezone.now() < self.closes_at


class RoundTime(CalendarEntry):
    """When a round is to start. It is laid out before the round exists."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="round_times")
    number = models.PositiveSmallIntegerField()
    starts_at = models.DateTimeField()
    # Null for a round that is played at once.
    fallback_at = models.DateTimeField(null=True, blank=True)
    remind_at = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_time_a_round")
        ]

    def __str__(self) -> str:
        return self.tournament.round_title(self.number)

    def get_absolute_url(self) -> str:
        return self.tournament.get_absolute_url()


class Table(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()
    # In a knockout: its place in the bracket, which pair of legs it is (0, then each play-off),
    # and how many play-offs it may have.
    slot = models.PositiveIntegerField(default=0)
    pair = models.PositiveSmallIntegerField(default=0)
    pairs_allowed = models.PositiveSmallIntegerField(default=0)
    # At a drop-in night, where a number is used again and again: which match of the night it is.
    sitting = models.PositiveIntegerField(default=0)
    match = models.OneToOneField(Match, models.PROTECT, related_name="table")
    notes = models.JSONField(default=list, blank=True)
    # Counts the results that people have entered, so that none is overwritten unseen.
    revision = models.PositiveIntegerField(default=0)
    # The tournament has acted on the end of its match.
    is_settled = models.BooleanField(default=False, db_index=True)
    # False until its players have been sent their notices.
    is_told = models.BooleanField(default=True)

    class Meta:
        ordering = ["number", "pair", "sitting"]
        indexes = [models.Index(fields=["round"], condition=models.Q(is_told=False), name="untold")]
        constraints = [
            models.UniqueConstraint(
                fields=["round", "number", "pair", "sitting"], name="each_sitting_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.round}, table {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def place(self) -> str:
        """Where it is in its event, in the language of whoever reads it."""
        text = (
            gettext_lazy("table %(table)d, match %(sitting)d")
            if self.sitting
            else gettext_lazy("round %(round)d, table %(table)d")
        )
        numbers = {"round": self.round.number, "table": self.number, "sitting": self.sitting}
        return lazy(lambda: text % numbers, str)()

    @property
    def is_reported(self) -> bool:
        return hasattr(self, "report")

    @property
    def is_cancelled(self) -> bool:
        return self.round.tournament.status == Tournament.Status.CANCELLED

    @property
    def is_walkover(self) -> bool:
        """Forfeited as it was published, because someone had left."""
        return not self.revision and any(code == "withdrawn" for code, _players in self.notes)

    @property
    def rounds_to_go(self) -> int:
        """In a knockout, 1 for its last round. Otherwise 0."""
        round_ = self.round
        if not round_.is_knockout or round_.tournament.is_cut_short:
            return 0
        return round_.tournament.rounds_total - round_.number + 1

    @property
    def label(self) -> str:
        """What sets it apart from an ordinary table, if anything does."""
        last = (_("Third place") if self.slot else _("Final")) if self.rounds_to_go == 1 else ""
        return ", ".join(filter(None, [last, _("play-off") if self.pair else ""]))

    @property
    def stamp(self) -> str:
        """What a form sends back, to show which result its sender was looking at."""
        return f"{self.match_id}.{self.match.status}.{self.revision}"


class Bye(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="byes")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="byes")
    # A card's kind of line, and how much of a win it is worth.
    kind = models.CharField(max_length=12)
    share = models.FloatField()
    notes = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["round", "entry"], name="one_bye_a_round")]

    def __str__(self) -> str:
        return f"{self.round}: {self.entry}"


class Draft(models.Model):
    """The next round while an organiser looks it over. Players never see it."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="draft")
    plan = models.JSONField()
    # Of the situation that it was planned for. If that changes, the draft is out of date.
    fingerprint = models.CharField(max_length=64)
    # New with every change, so that nobody publishes a draft that they have not seen.
    stamp = models.CharField(max_length=16)

    def __str__(self) -> str:
        return f"{self.tournament}, draft"


class Version(models.Model):
    """A table's result as one of its players tells it."""

    by = models.ForeignKey(Member, models.CASCADE, related_name="+")
    result = models.JSONField()

    class Meta:
        abstract = True

    @property
    def verdict(self) -> Verdict:
        return Verdict.load(self.result)

    @property
    def stamp(self) -> str:
        """What a form sends back, to show which report its sender was looking at."""
        return json.dumps(self.result, sort_keys=True)


class Report(Version):
    """The first version. An opponent can confirm it, but once disputed it needs an organiser."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="report")
    disputed_by = models.ForeignKey(
        Member, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    def __str__(self) -> str:
        return f"{self.table}, reported by {self.by}"

    @property
    def versions(self) -> list[Version]:
        return [self, *self.accounts.all()]


class Account(Version):
    """Another player's version of a disputed result."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="accounts")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["report", "by"], name="one_account_each")]

    def __str__(self) -> str:
        return f"{self.report}, and by {self.by}"

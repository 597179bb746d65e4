from datetime import timedelta
from typing import Any

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.catalogue import rules_for
from games.rules.clocks import TimeControl
from games.rules.contract import STANDARD, Rules


class Terms(models.Model):
    """What a match is played at. A challenge or a tournament hands its own to each match."""

    class Pace(models.TextChoices):
        LIVE = "live"
        DAYS = "days"
        UNTIMED = "untimed"

    game = models.CharField(max_length=40)
    variant = models.CharField(max_length=40, default=STANDARD)
    options = models.JSONField(default=list, blank=True)
    rated = models.BooleanField(default=True)
    pace = models.CharField(max_length=10, choices=Pace, default=Pace.LIVE)
    # For the whole game when live, and for each move when in days.
    base_time = models.DurationField(default=timedelta(minutes=5))
    increment = models.DurationField(default=timedelta(seconds=3))
    leg_interval = models.DurationField(default=timedelta(seconds=15))
    # How long each player has for their first move of the match.
    grace = models.DurationField(default=timedelta(minutes=2))
    quicker_win = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def terms(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in Terms._meta.fields}

    @property
    def rules(self) -> Rules[Any]:
        return rules_for(self.game)

    @property
    def game_title(self) -> str:
        return self.rules.full_title(self.variant)

    @property
    def roles(self) -> dict[int, str]:
        most = max(self.rules.variant(self.variant).seat_counts)
        return {seat: self.rules.role_title(seat) for seat in range(1, most + 1)}

    @property
    def option_titles(self) -> list[str]:
        offered = self.rules.variant(self.variant).options
        return [option.title for option in offered if option.key in self.options]

    @property
    def draws_its_start(self) -> bool:
        offered = self.rules.variant(self.variant).options
        return any(each.is_start and each.key in self.options for each in offered)

    @property
    def time_control(self) -> TimeControl | None:
        if self.pace == self.Pace.UNTIMED:
            return None
        return TimeControl(self.base_time, self.increment, per_move=self.pace == self.Pace.DAYS)

    @property
    def first_move_time(self) -> timedelta | None:
        if self.pace == self.Pace.UNTIMED:
            return None
        return max(self.grace, self.base_time) if self.pace == self.Pace.DAYS else self.grace

    @property
    def clock_title(self) -> str:
        if self.pace == self.Pace.UNTIMED:
            return _("No clock")
        if self.pace == self.Pace.DAYS:
            days = self.base_time.days
            return ngettext("%d day a move", "%d days a move", days) % days
        return _("%(minutes)g min + %(seconds)d s") % {
            "minutes": round(self.base_time.total_seconds() / 60, 2),
            "seconds": self.increment.total_seconds(),
        }

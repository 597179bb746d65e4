import secrets
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.play.models import Terms
from games.players.models import Category, Member
from tournaments.formats import contract
from tournaments.formats.catalogue import FORMATS, TOP_CUT
from tournaments.models.seasons import Pyramid, Repeat
from tournaments.models.sections import Festival
from tournaments.pairing.situation import System

# What first place is worth in a game that can seat more than two.
TABLE_WIN = 3.0
NAME_LENGTH = 80
MOST_BOARDS = 40


def draw_lot() -> int:
    return secrets.randbits(31)


class ShownTournaments(models.Manager["Tournament"]):
    def get_queryset(self) -> models.QuerySet["Tournament"]:
        return super().get_queryset().exclude(status=Tournament.IMPORTING)


class Tournament(Terms):
    # The status while an import is storing its rows. It is not a `Status`, since nobody sees it.
    IMPORTING = "importing"

    class Status(models.TextChoices):
        OPEN = "open", _("Taking entries")
        RUNNING = "running", _("In progress")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Cancelled")

    class Format(models.TextChoices):
        SWISS = System.SWISS.value, _("Swiss")
        ROUND_ROBIN = System.ROUND_ROBIN.value, _("Round robin")
        DOUBLE_ROUND_ROBIN = System.DOUBLE_ROUND_ROBIN.value, _("Double round robin")
        KNOCKOUT = System.KNOCKOUT.value, _("Knockout")
        KEIZER = System.KEIZER.value, _("Keizer")
        DROP_IN = System.DROP_IN.value, _("Drop-in night")

    class Venue(models.TextChoices):
        ONLINE = "online", _("Online")
        BOARD = "board", _("Over the board")
        MIXED = "mixed", _("Mixed, table by table")

    class Scoring(models.TextChoices):
        MATCH = "match", _("Match points")
        GAME = "game", _("Game points")

    class Seeding(models.TextChoices):
        RATING = "rating", _("By rating")
        LOT = "lot", _("Drawn by lot")
        GIVEN = "given", _("As imported")

    name = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=70, unique=True)
    description = models.TextField(blank=True)
    place = models.CharField(max_length=120, blank=True)
    repeat = models.ForeignKey(
        Repeat, models.SET_NULL, null=True, blank=True, related_name="events"
    )
    pyramid = models.ForeignKey(
        Pyramid, models.SET_NULL, null=True, blank=True, related_name="divisions"
    )
    # From 1 at the top.
    division = models.PositiveSmallIntegerField(default=0)
    festival = models.ForeignKey(
        Festival, models.SET_NULL, null=True, blank=True, related_name="sections"
    )
    # Its name among those, and where its tables begin, so that no two in the hall share a number.
    section = models.CharField(max_length=40, blank=True)
    first_table = models.PositiveIntegerField(default=1)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    venue = models.CharField(max_length=10, choices=Venue, default=Venue.ONLINE)

    format = models.CharField(max_length=20, choices=Format, default=Format.SWISS)
    table_size = models.PositiveSmallIntegerField(default=2)
    seeding = models.CharField(max_length=10, choices=Seeding, default=Seeding.RATING)
    # Of the Swiss or the round robin. A knockout has none.
    rounds_planned = models.PositiveSmallIntegerField(default=4)
    # How many go on to a knockout afterwards, or 0.
    cut = models.PositiveSmallIntegerField(default=0)
    # In the top cut, even where the rounds before it let a match be drawn.
    cut_quicker_win = models.BooleanField(default=True)
    third_place = models.BooleanField(default=False)
    # How many more pairs of legs a level knockout match gets.
    extra_pairs = models.PositiveSmallIntegerField(default=1)

    scoring = models.CharField(max_length=10, choices=Scoring, default=Scoring.MATCH)
    # Empty for the usual ones.
    tiebreaks = models.JSONField(default=list, blank=True)
    # Each as a share of a win.
    bye_share = models.FloatField(default=1)
    requested_bye_share = models.FloatField(default=0.5)

    # Of a Keizer, as `standings.keizer.Figures` explains them.
    top_value_factor = models.FloatField(default=1.5)
    bye_twelfths = models.PositiveSmallIntegerField(default=8)
    absence_twelfths = models.PositiveSmallIntegerField(default=4)
    absences_counted = models.PositiveSmallIntegerField(default=5)
    opponents_avoided = models.PositiveSmallIntegerField(default=3)

    # Of a drop-in night: how many real boards are out, whether the site fills them unasked, how
    # many of a player's results count (0 for all), and the waits that `pairing.lobby` explains.
    boards = models.PositiveSmallIntegerField(null=True, blank=True)
    pairs_itself = models.BooleanField(default=True)
    best_results = models.PositiveSmallIntegerField(default=0)
    online_wait = models.DurationField(default=timedelta(seconds=60))
    hall_wait = models.DurationField(default=timedelta(minutes=5))
    longest_wait = models.DurationField(default=timedelta(seconds=20))

    # Of a team event: the boards of an encounter, or 0 for an individual event; what winning and
    # drawing one earns; and how long before a round's set time its line-ups are due.
    team_boards = models.PositiveSmallIntegerField(default=0)
    encounter_win = models.PositiveSmallIntegerField(default=2)
    encounter_draw = models.PositiveSmallIntegerField(default=1)
    line_up_notice = models.DurationField(default=timedelta(0))
    # Of an individual event: whether it has team scores, and how many players count in one.
    has_team_scores = models.BooleanField(default=False)
    team_best = models.PositiveSmallIntegerField(default=4)
    one_prize_each = models.BooleanField(default=False)

    category = models.ForeignKey(Category, models.PROTECT, null=True, blank=True, related_name="+")
    entry_limit = models.PositiveIntegerField(null=True, blank=True)
    needs_check_in = models.BooleanField(default=False)
    keeps_teams_apart = models.BooleanField(default=False)
    players_report = models.BooleanField(default=True)

    # Otherwise each round waits for an organiser's word.
    starts_rounds_itself = models.BooleanField(default=True)
    round_break = models.DurationField(default=timedelta(minutes=1))
    # How long players have to arrange and play each round, or 0 if it is played at once.
    window_days = models.PositiveSmallIntegerField(default=0)
    # How long before the fallback time they must have agreed.
    agreement_notice = models.DurationField(default=timedelta(days=1))
    # Whoever misses two such matches in a row is not paired until they are back.
    pauses_after_misses = models.BooleanField(default=False)
    # For the projector's timer only, except that a drop-in night ends after it.
    round_length = models.DurationField(default=timedelta(minutes=30))

    # Rises whenever its lock is taken, so that a plan made without the lock can be known stale.
    revision = models.PositiveIntegerField(default=0)
    # Of all stages. Known once the first round has started.
    rounds_total = models.PositiveSmallIntegerField(default=0)
    # The rounds planned before a small field reduced them, for if round 1 is undone.
    rounds_asked = models.PositiveSmallIntegerField(default=0)
    is_cut_short = models.BooleanField(default=False)
    # During a drop-in night: when the passing of time next matters.
    next_round_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # Where each night has its own check-in: when those who are checked in have gone home.
    check_ins_lapse_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # From a TRF: the pairs of starting numbers that are to meet, by round.
    given_fixtures = models.JSONField(default=dict, blank=True)
    # A past event that has placings and no rounds, and the headings of any crosstable it came with.
    is_from_sheet = models.BooleanField(default=False)
    sheet_headings = models.JSONField(default=list, blank=True)
    paused_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = ShownTournaments()
    with_hidden = models.Manager["Tournament"]()

    class Meta:
        ordering = ["-created_at", "-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.slug])

    @property
    def topic(self) -> str:
        return f"tournament.{self.pk}"

    @property
    def online(self) -> bool:
        return self.venue != self.Venue.BOARD

    def can_seat(self, member: Member) -> bool:
        return member.can_play_online or self.venue != self.Venue.ONLINE

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)

    @property
    def system(self) -> contract.Format:
        """Of its first stage."""
        return FORMATS[self.format]

    @property
    def format_title(self) -> str:
        return str(_("Final standings")) if self.is_from_sheet else self.get_format_display()

    @property
    def fixtures_ahead(self) -> dict[int, list[tuple[int, ...]]]:
        return {int(n): list(map(tuple, pairs)) for n, pairs in self.given_fixtures.items()}

    @property
    def stages(self) -> list[contract.Stage]:
        has_cut = self.cut and not self.system.is_bracket
        cut = [contract.Stage(TOP_CUT, self.rounds_planned + 1)] if has_cut else []
        return [contract.Stage(self.system, 1), *cut]

    def stage_at(self, number: int) -> contract.Stage:
        return [each for each in self.stages if each.first_round <= number][-1]

    @property
    def is_swiss(self) -> bool:
        return self.format == self.Format.SWISS

    @property
    def is_knockout(self) -> bool:
        return self.format == self.Format.KNOCKOUT

    @property
    def is_round_robin(self) -> bool:
        return self.system.cycles > 0

    def may_overlap(self, number: int) -> bool:
        """Whether a round can start before the last has ended: a league's fixtures are known."""
        return self.system.cycles > 0 and self.window_days > 0 and number <= self.rounds_planned

    @property
    def main_rounds(self) -> int:
        return 0 if self.system.is_bracket else self.rounds_planned

    def has_main_round_after(self, number: int) -> bool:
        return number < min(self.main_rounds, self.rounds_total)

    def takes_entries(self, paired: int) -> bool:
        goes_on = (
            self.swiss_rounds_after(paired) if self.system.has_rounds else not self.is_cut_short
        )
        return not self.is_over and (not paired or bool(goes_on))

    @property
    def divisions(self) -> list["Tournament"]:
        """Those of its season, with itself."""
        if self.pyramid_id is None:
            return []
        return list(Tournament.objects.filter(pyramid=self.pyramid_id).order_by("division"))

    @property
    def sections(self) -> list["Tournament"]:
        """Those of its festival, with itself."""
        if self.festival_id is None:
            return []
        return list(Tournament.objects.filter(festival=self.festival_id).order_by("first_table"))

    @property
    def ranks_teams(self) -> bool:
        return bool(self.team_boards) or self.has_team_scores

    def round_title(self, number: int) -> str:
        named = {"event": self, "number": number}
        return (
            str(_("%(event)s, round %(number)d") % named) if self.system.has_rounds else self.name
        )

    def is_checking_in(self, paired: int) -> bool:
        counts = not paired or (self.system.pairs_who_is_here and self.takes_entries(paired))
        return self.needs_check_in and not self.is_over and counts

    @property
    def is_imported(self) -> bool:
        return self.seeding == self.Seeding.GIVEN and not self.rated

    def swiss_rounds_after(self, paired: int) -> range:
        """Those that are paired afresh, so that someone can enter or ask for a bye."""
        is_fixed = self.system.has_draw or self.is_cut_short or not self.system.has_rounds
        return range(paired + 1, 0 if is_fixed else self.rounds_planned + 1)

    @property
    def win_points(self) -> float:
        if max(self.rules.variant(self.variant).seat_counts) > 2:
            return TABLE_WIN
        return self.rules.legs if self.scoring == self.Scoring.GAME else 1.0

    @property
    def tiebreak_order(self) -> list[str]:
        if self.is_from_sheet:
            return []
        of_legs = "GP" if self.scoring == self.Scoring.MATCH else "WIN"
        first = "SHEEP" if self.rules.legs == 1 else of_legs
        return self.tiebreaks or self.system.usual_tiebreaks(first)


class LogEntry(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    # Null for the site itself and for the command line.
    by = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    text = models.TextField()
    at = models.DateTimeField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text

from copy import copy
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.play.forms.fields import LengthField
from games.play.forms.terms import PACES, TermsForm
from games.players.forms import NameField
from games.players.models import Category
from games.players.moments import MomentField
from games.rules.contract import Variant
from tournaments.actions.events import SETTINGS, fixed_settings, settings_stamp
from tournaments.formats.catalogue import FORMATS
from tournaments.models import Repeat, Tournament
from tournaments.models.events import MOST_BOARDS
from tournaments.queries.summary import summary_of
from tournaments.wording import TIEBREAK_NAMES

MAX_ROUNDS = 30
MAX_CUT = 128
TIEBREAK_FIELDS = [f"tiebreak_{place}" for place in range(1, 6)]
SHARES = [("1.0", _("A win")), ("0.5", _("Half a win")), ("0.0", _("Nothing"))]
TABLE_SIZES = [(4, _("Four, and some threes")), (3, _("Three")), (2, _("Two, with byes"))]


TWELFTHS = [(0, _("Nothing")), (3, "¼"), (4, "⅓"), (6, "½"), (8, "⅔"), (9, "¾"), (12, _("All"))]


def _number(label: Any, least: int, most: int, help_text: Any = "") -> forms.Field:
    """Left out of a request, it keeps its value."""
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, required=False, help_text=help_text
    )


def _choice(label: Any, choices: Any, coerce: Any = str, **more: Any) -> forms.Field:
    """Left out of a request, it keeps its value."""
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=coerce, required=False, empty_value=None, **more
    )


def _switch(label: Any, help_text: Any = "") -> forms.Field:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class TournamentForm(TermsForm):
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    name = NameField(label=_("Name"), max_length=80)
    description = forms.CharField(
        label=_("Notes for players (optional)"),
        max_length=2000,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )
    place = NameField(label=_("Where (optional)"), max_length=120, required=False)
    venue = _choice(_("Played"), Tournament.Venue.choices)
    format = _choice(_("Format"), Tournament.Format.choices)
    table_size = _choice(_("Players at a table"), TABLE_SIZES, int)
    rounds_planned = forms.IntegerField(
        label=_("Rounds"),
        min_value=1,
        max_value=MAX_ROUNDS,
        help_text=_("Four suit up to 16 players. A small field plays fewer, to avoid repeats."),
    )
    cut = forms.IntegerField(
        label=_("Top cut"),
        min_value=0,
        max_value=MAX_CUT,
        required=False,
        help_text=_("How many go on to a knockout afterwards. 0 for none."),
    )
    cut_quicker_win = _switch(_("In the top cut, the quicker win decides a 1–1 match"))
    third_place = _switch(_("Play a match for third place"))
    extra_pairs = forms.IntegerField(
        label=_("Play-offs for a level knockout match"),
        min_value=0,
        max_value=9,
        required=False,
        help_text=_("Pairs of legs on half the clock. After them the higher seed goes through."),
    )
    seeding = _choice(_("Seeding"), Tournament.Seeding.choices[:2])
    scoring = _choice(_("Rank on"), Tournament.Scoring.choices)
    bye_share = _choice(_("A bye from the pairing is worth"), SHARES, float)
    requested_bye_share = _choice(_("A requested bye is worth"), SHARES, float)
    top_value_factor = forms.FloatField(
        label=_("First place is worth this many times the number of other players"),
        min_value=1,
        max_value=5,
        step_size=0.05,
        required=False,
    )
    bye_twelfths = _choice(_("Of one’s own value, a bye or a win by forfeit earns"), TWELFTHS, int)
    absence_twelfths = _choice(_("An absence with notice earns"), TWELFTHS, int)
    absences_counted = _number(_("Absences that earn it"), 0, 60)
    opponents_avoided = _number(_("Avoid the opponents of this many matches"), 0, 10)
    boards = _number(
        _("Boards that are out (optional)"), 1, 999, _("No more tables than this play at once.")
    )
    pairs_on_request = _switch(_("Fill a real board only when an organiser asks"))
    best_results = _number(
        _("Results that count for each player"),
        0,
        99,
        _("Their best, so that coming late costs less. 0 counts them all."),
    )
    online_wait = LengthField(label=_("Online, the last opponent will do after"), required=False)
    hall_wait = LengthField(label=_("In the hall, the last opponent will do after"), required=False)
    longest_wait = LengthField(
        label=_("Online, wait for a new opponent for at most"), required=False
    )
    entry_limit = forms.IntegerField(
        label=_("Entry limit (optional)"),
        min_value=2,
        max_value=9999,
        required=False,
        help_text=_("Later entries join a waiting list."),
    )
    category = forms.ModelChoiceField(
        Category.objects.all(), label=_("Who can enter"), required=False, empty_label=_("Everyone")
    )
    team_boards = _number(
        _("Boards for each team"), 0, MOST_BOARDS, _("0 makes it an event for single players.")
    )
    encounter_win = _number(_("Points for winning an encounter"), 1, 10)
    encounter_draw = _number(_("Points for drawing one"), 0, 9)
    line_up_notice = LengthField(
        label=_("Line-ups are due this long before a round’s set time"), required=False
    )
    has_team_scores = _switch(_("Add up a score for each team"), _("As school tournaments do."))
    team_best = _number(_("Players who count in a team’s score"), 1, 99)
    needs_check_in = _switch(_("Pair only those who have checked in"))
    keeps_teams_apart = _switch(_("Keep players of one team apart"))
    players_report = _switch(
        _("Players may report their own results"), _("An opponent confirms each.")
    )
    pace = forms.ChoiceField(label=_("Clock"), choices=PACES[:2], widget=forms.RadioSelect)
    starts_rounds_itself = _switch(
        _("Start rounds by themselves"),
        _("Round 1 does so only if you give it a time. Otherwise each waits until you start it."),
    )
    window_days = forms.IntegerField(
        label=_("Days to play each round in"),
        min_value=0,
        max_value=60,
        required=False,
        help_text=_("0 plays each round at once. With 7, players agree their own time each week."),
    )
    agreement_notice = LengthField(
        label=_("They must agree this long before the fallback time"), required=False
    )
    pauses_after_misses = forms.BooleanField(
        label=_("Stop pairing anyone who misses two matches in a row, until they are back"),
        required=False,
    )
    round_break = LengthField(label=_("Break between rounds"))
    round_length = LengthField(
        label=_("Length of a round, or of a drop-in night"),
        required=False,
        help_text=_("It is shown on the projector, and ends a drop-in night. 0 for none."),
    )
    grace = LengthField(
        shortest_seconds=5,
        label=_("Grace time"),
        help_text=_("A player who is later than this, or makes no first move in it, forfeits."),
    )

    def __init__(self, data: Any, tournament: Tournament) -> None:
        self.tournament = tournament
        self.rounds_stored = tournament.rounds_planned if tournament.system.takes_length else 0
        current = {name: getattr(tournament, name) for name in SETTINGS}
        current |= zip(TIEBREAK_FIELDS, tournament.tiebreaks, strict=False)
        current |= {name: f"{current[name]:.1f}" for name in ("bye_share", "requested_bye_share")}
        if tournament.pk is None and not tournament.name:
            current["table_size"] = 4
        current["pairs_on_request"] = not tournament.pairs_itself
        current["seen"] = settings_stamp(tournament)
        super().__init__(data, tournament, **current)
        for place, name in enumerate(TIEBREAK_FIELDS, start=1):
            label = _("Tie-break %(place)d") % {"place": place}
            self.fields[name] = _choice(label, [("", "—"), *TIEBREAK_NAMES.items()])
        self.fixed = fixed_settings(tournament)
        if "seeding" in self.fixed:
            self.fields["seeding"] = _choice(_("Seeding"), Tournament.Seeding.choices)
        if "rounds_planned" in self.fixed or tournament.rounds_planned > MAX_ROUNDS:
            self.fields["rounds_planned"] = forms.IntegerField(label=_("Rounds"), min_value=1)
        for name in (*self.fixed, *(TIEBREAK_FIELDS if "tiebreaks" in self.fixed else ())):
            if name in self.fields:
                self.fields[name].disabled = True
        self.fields["position"].disabled = "options" in self.fixed

    def offers(self, variant: Variant) -> bool:
        return 2 in variant.seat_counts

    def format_traits(self) -> dict[str, dict[str, Any]]:
        return {key: each.traits for key, each in FORMATS.items()}

    def tiebreak_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in TIEBREAK_FIELDS]

    def clean(self) -> dict[str, Any]:
        chosen, tournament = super().clean(), self.tournament
        if self.errors:
            return chosen
        chosen["tiebreaks"] = list(dict.fromkeys(filter(None, map(chosen.get, TIEBREAK_FIELDS))))
        chosen["pairs_itself"] = not chosen["pairs_on_request"]
        for name in (*SETTINGS, "grace"):
            if chosen[name] is not None or name in ("entry_limit", "boards", "category"):
                setattr(tournament, name, chosen[name])
        # What the page hides for this game or kind of event was not chosen.
        system = tournament.system
        if tournament.team_boards:
            tournament.table_size, tournament.cut, tournament.entry_limit = 2, 0, None
            tournament.needs_check_in = tournament.has_team_scores = False
            tournament.keeps_teams_apart, tournament.scoring = False, Tournament.Scoring.MATCH
        if not system.seats_more_than_two or max(self.games[chosen["game"]][1].seat_counts) == 2:
            tournament.table_size = 2
        if system.is_open_ended:
            tournament.window_days, tournament.bye_share, tournament.requested_bye_share = 0, 1, 0.5
        elif system.takes_length and tournament.rounds_planned > max(
            MAX_ROUNDS, self.rounds_stored
        ):
            self.add_error("rounds_planned", _("At most %(most)d.") % {"most": MAX_ROUNDS})
        if tournament.rules.legs == 1 or system.weighs_results:
            tournament.scoring = Tournament.Scoring.MATCH
        if system.is_bracket or not system.has_rounds:
            tournament.cut = 0
        if not system.takes_tiebreaks:
            tournament.tiebreaks = []
        return chosen


class NewForm(TournamentForm):
    start = MomentField(label=_("When (optional)"), required=False)
    every = forms.ChoiceField(
        label=_("Repeat"), choices=[("", _("Only once")), *Repeat.Every.choices], required=False
    )

    def summary(self) -> str:
        """Empty while a setting is wrong. It needs no name."""
        if not self.is_bound:
            shown = copy(self.tournament)
            shown.game = shown.game or next(iter(self.games.values()))[0].key
            return summary_of(shown)
        sent = self.data.copy()  # type: ignore[attr-defined]
        sent["name"] = "Any"
        if not (named := NewForm(sent, copy(self.tournament))).is_valid():
            return ""
        chosen = named.cleaned_data
        return summary_of(named.tournament, chosen.get("start"), chosen.get("every", ""))


class AgainForm(NewForm):
    same_players = _switch(
        _("Enter the same players"),
        _("Except computer players, and those who withdrew or went missing."),
    )

from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.play.forms.fields import LengthField
from games.play.models import Terms
from games.players.forms import START_HELP, start_choices
from games.rules.catalogue import all_options, all_variants
from games.rules.contract import Variant

PACES = [
    (Terms.Pace.LIVE.value, _("Live")),
    (Terms.Pace.DAYS.value, _("Days per move")),
    (Terms.Pace.UNTIMED.value, _("No clock")),
]
CLOCK_FIELDS = {Terms.Pace.LIVE.value: ("minutes", "increment"), Terms.Pace.DAYS.value: ("days",)}


def option_choices() -> list[tuple[str, str]]:
    return [(option.key, option.title) for option in all_options()]


class TermsForm(forms.Form):
    """Edits the terms of a challenge or a tournament. A valid form has written them to it."""

    game = forms.ChoiceField(label=_("Game"))
    pace = forms.ChoiceField(label=_("Clock"), choices=PACES, widget=forms.RadioSelect)
    minutes = forms.FloatField(
        label=_("Minutes each"), min_value=0.1, max_value=180, required=False
    )
    increment = forms.IntegerField(
        label=_("Seconds added a move"), min_value=0, max_value=180, required=False
    )
    days = forms.IntegerField(label=_("Days a move"), min_value=1, max_value=14, required=False)
    leg_interval = LengthField(
        label=_("Pause between the legs"),
        help_text=_("Leg two starts sooner if both players press Ready."),
    )
    rated = forms.BooleanField(label=_("Rated: the result moves the ladder"), required=False)
    quicker_win = forms.BooleanField(label=_("At 1–1, the quicker win decides"), required=False)

    position = forms.ChoiceField(
        label=_("Starting position"), choices=start_choices, required=False, help_text=START_HELP
    )
    options = forms.MultipleChoiceField(
        label=_("Options"),
        choices=option_choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, data: Any, terms: Terms, **initial: Any) -> None:
        self.terms = terms
        in_days = terms.pace == Terms.Pace.DAYS
        minutes = round(terms.base_time.total_seconds() / 60, 2)
        current = terms.terms() | {
            "game": f"{terms.game}/{terms.variant}",
            "position": next((key for key, _title in start_choices() if key in terms.options), ""),
            "minutes": 5 if in_days else f"{minutes:g}",
            "increment": int(terms.increment.total_seconds()),
            "days": terms.base_time.days if in_days else 2,
        }
        super().__init__(data, initial=current | initial)
        # A program sends a drawn start among the options, but the page has a field for it.
        boxes = [(each.key, each.title) for each in all_options() if not each.is_start]
        self.fields["options"].widget.choices = boxes
        self.games = {
            f"{rules.key}/{variant.key}": (rules, variant)
            for rules, variant in all_variants()
            if self.offers(variant)
        }
        self.fields["game"].choices = [  # type: ignore[attr-defined]
            (key, rules.full_title(variant.key)) for key, (rules, variant) in self.games.items()
        ]

    def offers(self, variant: Variant) -> bool:
        return True

    def traits(self) -> dict[str, Any]:
        """What the page needs in order to show only the fields that fit the chosen game."""
        return {
            key: {
                "seats": variant.seat_counts,
                "legs": rules.legs,
                "rated": variant.rated,
                "teams": variant.teams,
                "options": [each.key for each in variant.options if not each.is_start],
                "starts": any(each.is_start for each in variant.options),
                "minutes": rules.usual_clock.base.total_seconds() / 60,
                "increment": rules.usual_clock.increment.total_seconds(),
            }
            for key, (rules, variant) in self.games.items()
        }

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        needed = CLOCK_FIELDS.get(chosen.get("pace", ""), ())
        for name in ("minutes", "increment", "days"):
            if name not in needed:
                # The field is hidden, so an error on it could never be put right.
                self.errors.pop(name, None)
            elif chosen.get(name) is None and name not in self.errors:
                self.add_error(name, self.fields[name].error_messages["required"])
        wanted = {*chosen.get("options", ()), chosen.get("position")}
        if sum(each.is_start and each.key in wanted for each in all_options()) > 1:
            self.add_error("options", _("Choose one kind of drawn start."))
        if not self.errors:
            self._write_terms(chosen)
        return chosen

    def _write_terms(self, chosen: dict[str, Any]) -> None:
        terms = self.terms
        rules, variant = self.games[chosen["game"]]
        terms.game, terms.variant = rules.key, variant.key
        wanted = {*chosen["options"], chosen["position"]}
        terms.options = [each.key for each in variant.options if each.key in wanted]
        terms.pace, terms.leg_interval = chosen["pace"], chosen["leg_interval"]
        terms.rated = chosen["rated"] and variant.rated
        terms.quicker_win = chosen["quicker_win"] and rules.legs > 1
        if terms.pace == Terms.Pace.LIVE:
            terms.base_time = timedelta(seconds=round(60 * chosen["minutes"]))
            terms.increment = timedelta(seconds=chosen["increment"])
        elif terms.pace == Terms.Pace.DAYS:
            terms.base_time, terms.increment = timedelta(days=chosen["days"]), timedelta(0)

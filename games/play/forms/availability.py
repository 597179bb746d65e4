from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.play.actions.availability import FURTHEST_AWAY, HOURS_IN_A_WEEK

DATE = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class DaysField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[date]:
        return [forms.DateField().clean(each) for each in value or ()]


class AvailabilityForm(forms.Form):
    hours = forms.TypedMultipleChoiceField(
        choices=[(each, each) for each in range(HOURS_IN_A_WEEK)], coerce=int, required=False
    )
    away = DaysField(required=False)
    away_from = forms.DateField(label=_("Away from"), required=False, widget=DATE)
    away_to = forms.DateField(label=_("Until (optional)"), required=False, widget=DATE)

    def clean(self) -> dict[str, Any]:
        sent = self.cleaned_data
        first = sent.get("away_from") or sent.get("away_to")
        last = sent.get("away_to") or first
        if first and last and not timedelta(0) <= last - first <= FURTHEST_AWAY:
            self.add_error("away_to", _("The last day must come after the first, within a year."))
        elif first and last and "away" in sent:
            sent["away"] += [first + timedelta(each) for each in range((last - first).days + 1)]
        return sent

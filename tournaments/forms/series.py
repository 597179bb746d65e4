import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.players.forms import NameField
from tournaments.models import Series, Tournament
from tournaments.models.events import NAME_LENGTH

EVENTS_OFFERED, MOST_EVENTS, MOST_PLACES, MOST_POINTS = 100, 400, 200, 10_000


def _count(label: Any, help_text: Any) -> forms.Field:
    return forms.IntegerField(
        label=label, min_value=0, max_value=MOST_EVENTS, required=False, help_text=help_text
    )


class SeriesForm(forms.Form):
    name = NameField(label=_("Name"), max_length=NAME_LENGTH)
    takes_repeats = forms.BooleanField(
        label=_("When one of its events is run again or repeats, the new one joins by itself"),
        required=False,
    )
    events_planned = _count(
        _("Events in all"),
        _("With those still to be created. At 0, it ends once no more can join by themselves."),
    )
    best = _count(_("Events that count for each player"), _("Their best. 0 counts them all."))
    fewest_events = _count(_("Events needed to be ranked"), "")
    scoring = forms.ChoiceField(label=_("Add up"), choices=Series.Scoring.choices, required=False)
    places = forms.CharField(label=_("Points for first place, second, and so on"), required=False)
    others = forms.FloatField(
        label=_("For everyone else who played"), min_value=0, max_value=MOST_POINTS, required=False
    )

    def __init__(self, data: Any, series: Series) -> None:
        current = {name: getattr(series, name) for name in self.base_fields}
        current["places"] = " ".join(f"{each:g}" for each in series.places)
        super().__init__(data, initial=current)
        self.series = series
        self.stored = {e.tournament_id: e.weight for e in series.events.all()} if series.pk else {}
        latest = Tournament.objects.exclude(status=Tournament.Status.CANCELLED).values("pk")
        ids = [*self.stored, *(each["pk"] for each in latest[:EVENTS_OFFERED])]
        self.offered = list(Tournament.objects.filter(pk__in=ids))
        for each in self.offered:
            self.fields[f"event_{each.pk}"] = forms.BooleanField(
                label=each.name, required=False, initial=each.pk in self.stored
            )
            self.fields[f"weight_{each.pk}"] = forms.FloatField(
                label=_("Weight"),
                min_value=0.1,
                max_value=100,
                required=False,
                initial=f"{self.stored.get(each.pk, 1):g}",
                widget=forms.NumberInput({"class": "count", "aria-label": _("Weight")}),
            )

    def event_fields(self) -> list[tuple[Tournament, forms.BoundField, forms.BoundField]]:
        return [(e, self[f"event_{e.pk}"], self[f"weight_{e.pk}"]) for e in self.offered]

    def clean_places(self) -> list[float] | None:
        words = self.cleaned_data["places"].replace(", ", " ").split()
        if len(words) > MOST_PLACES or not all(
            re.fullmatch(r"\d{1,4}(\.\d{1,3})?", w) for w in words
        ):
            text = _("Give up to %(most)d numbers with spaces between them, such as 10 8 6.5.")
            raise forms.ValidationError(text % {"most": MOST_PLACES})
        places = [float(each) for each in words]
        if places != sorted(places, reverse=True):
            raise forms.ValidationError(_("A place cannot earn more than the one above it."))
        return places or None

    def clean(self) -> dict[str, Any]:
        sent = self.cleaned_data
        for name in () if self.errors else self.base_fields:
            if sent[name] not in (None, ""):
                setattr(self.series, name, sent[name])
        if self.series.others > self.series.places[-1]:
            self.add_error("others", _("A place cannot earn more than the one above it."))
        if not self.errors:
            self._check_counts()
        return sent

    def _check_counts(self) -> None:
        series, weights = self.series, self.weights()
        ticked = sum(weights[e] is not None and e.status != e.Status.CANCELLED for e in weights)
        total = series.events_planned or (0 if series.takes_repeats else ticked)
        if 0 < series.events_planned < ticked and "events_planned" in self.changed_data:
            self.add_error("events_planned", _("More than that are ticked."))
        elif 0 < total < series.fewest_events:
            self.add_error("fewest_events", _("The series has fewer, so nobody would be ranked."))

    def weights(self) -> dict[Tournament, float | None]:
        """Without any event that has joined by itself since the page was made."""
        sent = self.cleaned_data
        return {
            each: (sent[f"weight_{each.pk}"] or 1) if sent[f"event_{each.pk}"] else None
            for each in self.offered
            if f"weight_{each.pk}" in self.data or sent[f"event_{each.pk}"]
        }

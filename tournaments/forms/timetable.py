from datetime import date, timedelta, tzinfo
from itertools import islice
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.play.forms.fields import LengthField
from games.players.forms import NameField
from games.players.moments import MomentField
from tournaments.actions.timetable import Times, repeating
from tournaments.models import Repeat, Tournament

MOST_ROUNDS = 100
DATES_SHOWN = 26


class RepeatForm(forms.Form):
    starts_at = MomentField(label=_("The next round starts"))
    fallback_at = MomentField(
        label=_("Its fallback time (optional)"),
        required=False,
        help_text=_("For those who agree no time. Otherwise 19:00 on the window’s last evening."),
    )
    every = LengthField(shortest_seconds=60, label=_("And each later round after"))
    count = forms.IntegerField(label=_("Rounds to lay out"), min_value=1, max_value=MOST_ROUNDS)

    def __init__(self, data: Any, tournament: Tournament, numbers: range) -> None:
        every, count = timedelta(days=tournament.window_days) or timedelta(minutes=40), len(numbers)
        if tournament.system.is_open_ended:
            every, count = timedelta(days=7), min(count, DATES_SHOWN)
        super().__init__(data, initial={"every": every, "count": count})
        self.tournament, self.first = tournament, numbers.start
        if not tournament.window_days:
            del self.fields["fallback_at"]

    def times(self) -> dict[int, Times]:
        sent = self.cleaned_data
        first = Times(sent["starts_at"], sent.get("fallback_at"))
        numbers = range(self.first, self.first + sent["count"])
        return repeating(self.tournament, first, sent["every"], numbers)


class EachRoundForm(forms.Form):
    def __init__(self, data: Any, tournament: Tournament, numbers: range) -> None:
        super().__init__(data)
        self.numbers = numbers
        stored = {each.number: each for each in tournament.round_times.all()}
        labels = {"starts_at": _("Starts"), "fallback_at": _("Fallback time")}
        self.names = list(labels)[: 2 if tournament.window_days else 1]
        for number in numbers:
            for name in self.names:
                self.fields[f"{name}_{number}"] = MomentField(
                    label=labels[name],
                    required=False,
                    initial=getattr(stored.get(number), name, None),
                )

    def rounds(self) -> list[tuple[int, list[forms.BoundField]]]:
        return [(n, [self[f"{name}_{n}"] for name in self.names]) for n in self.numbers]

    def clean(self) -> dict[str, Any]:
        sent = self.cleaned_data
        for number in self.numbers:
            if sent.get(f"fallback_at_{number}") and not sent.get(f"starts_at_{number}", True):
                self.add_error(
                    f"starts_at_{number}", _("Give a start, or clear the fallback time.")
                )
        return sent

    def times(self) -> dict[int, Times]:
        sent = self.cleaned_data
        return {
            number: Times(sent[f"starts_at_{number}"], sent.get(f"fallback_at_{number}"))
            for number in self.numbers
            if sent[f"starts_at_{number}"]
        }


class RepeatsForm(forms.Form):
    every = forms.ChoiceField(
        label=_("Repeat"), choices=[("", _("Only once")), *Repeat.Every.choices], required=False
    )
    skipped = forms.TypedMultipleChoiceField(
        label=_("Dates to skip"),
        coerce=date.fromisoformat,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    name = NameField(label=_("Their name, before the date"), max_length=80, required=False)
    moves = forms.BooleanField(
        label=_("From now on, keep to this one’s day and time"), required=False
    )

    def __init__(self, data: Any, repeat: Repeat | None, zone: tzinfo) -> None:
        shown = ("every", "skipped", "name") if repeat else ()
        super().__init__(data, initial={name: getattr(repeat, name) for name in shown})
        starts = islice(repeat.starts(zone), DATES_SHOWN) if repeat else ()
        days = [each.astimezone(zone).date() for each in starts]
        choices = [(day.isoformat(), date_format(day, str(_("D j M Y")))) for day in days]
        self.fields["skipped"].choices = choices  # type: ignore[attr-defined]

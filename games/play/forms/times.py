from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.play.models.bookings import NOTE_LENGTH
from games.players.forms import NameField
from games.players.moments import MomentField


class TimeForm(forms.Form):
    at = MomentField(label=_("Date and time"))


class AppealForm(forms.Form):
    note = NameField(label=_("What happened?"), max_length=NOTE_LENGTH)


class ProposalForm(TimeForm):
    second = MomentField(label=_("Or (optional)"), required=False)
    third = MomentField(label=_("Or (optional)"), required=False)
    note = NameField(label=_("Note (optional)"), max_length=NOTE_LENGTH, required=False)

    @property
    def times(self) -> list[datetime]:
        return list(filter(None, map(self.cleaned_data.get, ("at", "second", "third"))))


class MomentsField(forms.Field):
    """Each with its offset, as a page has suggested it."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[datetime]:
        return [forms.DateTimeField().clean(each) for each in value or ()]


class SuggestedForm(forms.Form):
    at = MomentsField(error_messages={"required": _("Tick at least one time.")})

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
    note = NameField(label=_("Note (optional)"), max_length=NOTE_LENGTH, required=False)

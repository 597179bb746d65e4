from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.notices.audiences import audience_choices
from games.notices.models import NewsItem
from games.notices.models.push import ENDPOINT_LENGTH
from games.players.forms import NameField
from games.players.moments import MomentField
from games.players.times import require_coming
from games.rules.errors import Refused


class NewsForm(forms.ModelForm):
    audience = forms.ChoiceField(
        label=_("To"),
        required=False,
        help_text=_(
            "One for the whole club is on the home page. Others are seen only by their readers."
        ),
    )
    title = NameField(label=_("Title"), max_length=100)
    text = forms.CharField(
        label=_("Text (optional)"),
        max_length=4000,
        required=False,
        widget=forms.Textarea({"rows": 5}),
    )
    happens_at = MomentField(
        label=_("When it happens (optional)"),
        required=False,
        help_text=_("With a time, it goes in the club’s calendar too."),
    )
    place = NameField(label=_("Where (optional)"), max_length=100, required=False)
    send_at = MomentField(
        label=_("Send it later (optional)"),
        required=False,
        help_text=_("Until then only organisers see it."),
    )

    class Meta:
        model = NewsItem
        fields = ["audience", "title", "text", "happens_at", "place", "send_at"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk and self.instance.send_at is None:
            del self.fields["audience"], self.fields["send_at"]
            return
        groups = audience_choices()
        self._names = {key: name for _heading, choices in groups for key, name in choices}
        field: Any = self.fields["audience"]
        field.choices = [("", _("The whole club")), *groups]
        # Or an edit would quietly send it to everyone.
        if self.instance.audience not in ("", *self._names):
            self._names[self.instance.audience] = self.instance.audience_name
            field.choices = [*field.choices, (self.instance.audience, self.instance.audience_name)]

    def clean_audience(self) -> str:
        self.instance.audience_name = self._names.get(self.cleaned_data["audience"], "")
        return self.cleaned_data["audience"]

    def clean_send_at(self) -> datetime | None:
        if (moment := self.cleaned_data["send_at"]) and "send_at" in self.changed_data:
            try:
                require_coming(moment, timezone.now())
            except Refused as refusal:
                raise forms.ValidationError(str(refusal)) from None
        return moment


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=ENDPOINT_LENGTH)
    p256dh = forms.RegexField(r"^[A-Za-z0-9_-]+=*\Z", max_length=100)
    auth = forms.RegexField(r"^[A-Za-z0-9_-]+=*\Z", max_length=30)


class SeenForm(forms.Form):
    up_to = forms.IntegerField(min_value=1, max_value=2**62)
    path = forms.CharField(required=False)

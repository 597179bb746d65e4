from django import forms
from django.utils.translation import gettext_lazy as _

from games.notices.models import NewsItem
from games.players.forms import NameField
from games.players.moments import MomentField


class NewsForm(forms.ModelForm):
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

    class Meta:
        model = NewsItem
        fields = ["title", "text", "happens_at", "place"]


class SeenForm(forms.Form):
    up_to = forms.IntegerField(min_value=1, max_value=2**62)
    path = forms.CharField(required=False)

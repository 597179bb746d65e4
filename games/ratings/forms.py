from django import forms
from django.utils.translation import gettext_lazy as _

from games.players.forms import DayField, NameField
from games.players.models import Category
from games.ratings.models import RatingSettings, Season


class RatingSettingsForm(forms.ModelForm):
    class Meta:
        model = RatingSettings
        fields = ["start", "provisional_results", "provisional_k", "k", "gap_cap", "daily_limit"]
        help_texts = {
            "provisional_results": _("A rating is provisional for this many results on a ladder."),
            "k": _("The larger K is, the further one result moves a rating."),
            "daily_limit": _("Tournament matches don’t count towards this."),
        }


class LadderForm(forms.Form):
    q = forms.CharField(label=_("Find a name"), max_length=60, required=False)
    on = DayField(label=_("As it stood on"), required=False)
    category = forms.ModelChoiceField(
        Category.objects.all(), label=_("Category"), required=False, empty_label=_("Everyone")
    )


class SeasonForm(forms.ModelForm):
    first_day = DayField(label=_("First day"))
    last_day = DayField(label=_("Last day"))

    class Meta:
        model = Season
        fields = ["name", "first_day", "last_day", "fewest_results"]
        field_classes = {"name": NameField}

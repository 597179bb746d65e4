from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.players.forms import DayField, NameField
from games.players.models import Category, Member
from games.players.stamped_forms import StampedForm
from games.ratings.charts import MOST_LINES
from games.ratings.models import Ladder, RatingSettings, Season


class RatingSettingsForm(StampedForm, forms.ModelForm):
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


class ChartForm(forms.Form):
    days = forms.TypedChoiceField(
        label=_("Over"),
        choices=[(90, _("Three months")), (365, _("A year")), (0, _("All time"))],
        coerce=int,
        initial=365,
    )
    member = forms.ModelMultipleChoiceField(
        Member.objects.none(), label=_("Members"), widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, ladder: Ladder, usual: list[int]) -> None:
        super().__init__(data, initial={"member": usual})
        self.rated = Member.objects.filter(
            ratings__ladder=ladder, ratings__results__gt=0, is_guest=False
        )
        self.fields["member"].queryset = self.rated  # type: ignore[attr-defined]

    def clean_member(self) -> list[Member]:
        if len(members := list(self.cleaned_data["member"])) > MOST_LINES:
            raise forms.ValidationError(_("At most %(most)d.") % {"most": MOST_LINES})
        return members

    def chosen(self, now: datetime) -> tuple[list[Member], datetime | None]:
        """Whom to chart, and since when."""
        if not self.is_bound:
            return list(self.rated.filter(pk__in=self.initial["member"])), now - timedelta(365)
        if not self.is_valid():
            return [], None
        days = self.cleaned_data["days"]
        return self.cleaned_data["member"], now - timedelta(days) if days else None

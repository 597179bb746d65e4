from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.players.forms import EMAIL_LENGTH, BirthYearField, NameField
from games.players.models import NAME_LENGTH, NOTE_LENGTH, TEAM_LENGTH, Category, Member
from games.players.names import plain, tidy
from games.ratings.queries import starting_ratings
from sheepclub.membership import register

BY_HAND = Category.objects.filter(is_by_hand=True)
ACTIONS = {
    "": _("Choose…"),
    "team": _("Set their team"),
    "no-team": _("Clear their team"),
    "put-in": _("Put them in a category"),
    "take-out": _("Take them out of a category"),
    "rating": _("Set their starting rating"),
    "birth_year": _("Set their year of birth"),
    "member": _("Make them members"),
    "guest": _("Make them guests"),
    "invite": _("Invite them by mail"),
}


def _team_field() -> forms.Field:
    widget = forms.TextInput({"list": "teams", "autocomplete": "off"})
    return NameField(label=_("Team"), max_length=TEAM_LENGTH, required=False, widget=widget)


def _rating_field() -> forms.Field:
    return forms.FloatField(
        label=_("Starting rating"), min_value=100, max_value=4000, required=False
    )


class FilterForm(forms.Form):
    q = forms.CharField(label=_("Name, email or note"), max_length=NAME_LENGTH, required=False)
    group = forms.ChoiceField(
        label=_("Show"),
        choices=[("", _("Everyone")), *((key, each[0]) for key, each in register.GROUPS.items())],
        required=False,
    )
    team = forms.CharField(
        label=_("Team"),
        max_length=TEAM_LENGTH,
        required=False,
        widget=forms.TextInput({"list": "teams", "autocomplete": "off"}),
    )
    category = forms.ModelChoiceField(
        Category.objects.all(), label=_("Category"), required=False, empty_label=_("Any")
    )


class MemberForm(forms.Form):
    name = NameField(label=_("Name"), max_length=NAME_LENGTH)
    is_namesake = forms.BooleanField(label=_("This is someone else of that name"), required=False)
    email = forms.EmailField(label=_("Email"), max_length=EMAIL_LENGTH, required=False)
    team = _team_field()
    rating = _rating_field()
    categories = forms.ModelMultipleChoiceField(
        BY_HAND, label=_("Categories"), required=False, widget=forms.CheckboxSelectMultiple
    )
    birth_year = BirthYearField(label=_("Year of birth"), required=False)
    guardian_email = forms.EmailField(
        label=_("A guardian’s email"),
        max_length=EMAIL_LENGTH,
        required=False,
        help_text=_("It gets a copy of a junior’s mail. With no year of birth, it marks a junior."),
    )
    note = forms.CharField(
        label=_("Private note"),
        max_length=NOTE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text=_("For organisers. It is also in the member’s download of their own data."),
    )
    is_guest = forms.BooleanField(
        label=_("A guest, who plays and is rated but is on no ladder and gets no mail"),
        required=False,
    )

    def __init__(self, data: Any, member: Member | None) -> None:
        super().__init__(data)
        self.member, self.has_namesake = member, False
        if member is None:
            return
        stored = {name: getattr(member, name) for name in self.fields if hasattr(member, name)}
        start = starting_ratings([member.pk]).get(member.pk)
        self.initial = stored | {
            "rating": start and f"{start:g}",
            "categories": [each.pk for each in member.categories.filter(is_by_hand=True)],
        }
        for name in self.initial:
            # So that only what this organiser has changed is saved.
            self.fields[name].show_hidden_initial = name != "categories"

    def clean_note(self) -> str:
        return tidy(self.cleaned_data["note"])

    def clean(self) -> dict[str, Any]:
        sent, own = self.cleaned_data, self.member
        if "name" in sent and not (own and own.plain_name == plain(sent["name"])):
            self.has_namesake = register.listed().filter(plain_name=plain(sent["name"])).exists()
            if self.has_namesake and not sent["is_namesake"]:
                self.add_error("name", _("Someone of that name is in the register already."))
        return sent

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class BulkForm(forms.Form):
    member = forms.ModelMultipleChoiceField(
        register.listed(),
        label=_("Members"),
        required=False,
        error_messages={
            "invalid_choice": _("Someone has left or been merged since you opened the page.")
        },
    )
    everyone = forms.BooleanField(label=_("All who match, on every page"), required=False)
    do = forms.ChoiceField(label=_("With those ticked"), choices=list(ACTIONS.items()))
    team = _team_field()
    category = forms.ModelChoiceField(BY_HAND, label=_("Category"), required=False)
    rating = _rating_field()
    birth_year = BirthYearField(label=_("Year of birth"), required=False)

    def clean(self) -> dict[str, Any]:
        sent = self.cleaned_data
        if not (self.errors or sent["member"] or sent["everyone"]):
            self.add_error("member", _("Tick at least one."))
        do = sent.get("do")
        needed = "category" if do in ("put-in", "take-out") else do
        if needed in self.fields and needed != "member" and sent.get(needed, True) in (None, ""):
            self.add_error(needed, self.fields[needed].error_messages["required"])
        return sent

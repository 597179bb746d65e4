from contextlib import ExitStack
from datetime import date
from functools import cache
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.password_validation import validate_password
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.players import limits
from games.players.backends import logins_matching
from games.players.models import NAME_LENGTH, Category, Club, Token
from games.players.names import fold, tidy, validate_visible
from games.players.stamped_forms import StampedForm
from games.players.times import zone_names
from games.rules.catalogue import all_options

MAX_INVITATION_USES = 500
EMAIL_LENGTH = 254
LONGEST_TIDIED = 1000


class NameField(forms.CharField):
    default_validators = [validate_visible]

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        # Normalising a long run of accents takes minutes, and such a name is refused anyway.
        return tidy(text) if len(text) <= LONGEST_TIDIED else text


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    # The extremes of the calendar overflow when a day or a time zone is added.
    default_validators = [MinValueValidator(date(1971, 1, 1)), MaxValueValidator(date(2999, 1, 1))]


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(zone_names())]


class DetailsForm(forms.Form):
    name = NameField(
        label=_("Your name"),
        max_length=NAME_LENGTH,
        help_text=_("As other members will see it. You sign in with it too."),
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "words"}),
    )
    email = forms.EmailField(
        label=_("Email (optional)"),
        max_length=EMAIL_LENGTH,
        required=False,
        help_text=_("For reminders, and for resetting your password. Only organisers can see it."),
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class AccountForm(DetailsForm):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [("", _("The same as the club’s")), *time_zone_choices()],
        required=False,
        help_text=_("Every time is shown in it. Opponents see it when you arrange a match."),
    )


class SignUpForm(DetailsForm):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        help_text=_("At least 8 characters."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    def clean_password(self) -> str:
        validate_password(self.cleaned_data["password"])
        return self.cleaned_data["password"]


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "inactive": _("You are suspended. Please speak to an organiser."),
        "invalid_login": _("That name and password don’t match. Capitals count in the password."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Django's own field holds to the length of a name, and only in the browser.
        self.fields["username"] = UsernameField(
            label=_("Name or email"), max_length=EMAIL_LENGTH, widget=self.fields["username"].widget
        )

    def clean(self) -> dict[str, Any]:
        """Only wrong passwords count, and first against the address that they come from."""
        assert self.request
        typed, address = self.cleaned_data.get("username", ""), limits.address_of(self.request)
        name = next((each.pk for each in logins_matching(typed)), fold(typed))
        counts = [
            (limits.WRONG_PASSWORDS, (name, address)),
            (limits.WRONG_PASSWORDS_FOR_A_NAME, name),
            (limits.WRONG_PASSWORDS_FROM_AN_ADDRESS, address),
        ]
        try:
            with ExitStack() as stack:
                for limit, who in counts:
                    stack.enter_context(limit.counting_only(forms.ValidationError, who))
                return super().clean()
        except limits.TooOften as refusal:
            raise forms.ValidationError(str(refusal)) from None


class ForgottenPasswordForm(forms.Form):
    who = forms.CharField(label=_("Name or email"), max_length=EMAIL_LENGTH)


START_HELP = _(
    "The usual win can be learnt by heart. From a drawn position, both legs have to be thought out."
)


def start_choices() -> list[tuple[str, str]]:
    drawn = [(each.key, each.title) for each in all_options() if each.is_start]
    return [("", str(_("The usual start"))), *drawn]


class ClubForm(StampedForm, forms.ModelForm):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zone_choices)
    language = forms.ChoiceField(
        label=_("Language of the logs"), choices=settings.LANGUAGES, required=False
    )
    usual_start = forms.ChoiceField(
        label=_("The start that is offered first for rated play"),
        choices=start_choices,
        required=False,
        help_text=START_HELP,
    )

    adult_age = forms.IntegerField(
        label=_("A junior until the end of the year in which they turn"),
        min_value=1,
        max_value=25,
        required=False,
    )
    junior_names = forms.ChoiceField(
        label=_("How non-members see a junior’s name"),
        choices=Club.JuniorNames.choices,
        required=False,
        help_text=_("If anyone can sign up, anyone can become a member. Approval prevents that."),
    )

    class Meta:
        model = Club
        fields = [
            "name",
            "joining",
            "is_private",
            "junior_names",
            "adult_age",
            "juniors_use_phrases",
            "usual_start",
            "time_zone",
            "language",
        ]
        field_classes = {"name": NameField}
        widgets = {"joining": forms.RadioSelect}

    def clean_adult_age(self) -> int:
        return self.cleaned_data["adult_age"] or self.instance.adult_age

    def clean_junior_names(self) -> str:
        return self.cleaned_data["junior_names"] or self.instance.junior_names


class BirthYearField(forms.IntegerField):
    default_validators = [MinValueValidator(1900), MaxValueValidator(lambda: timezone.now().year)]


def _limit(label: Any, most: int) -> forms.Field:
    return forms.IntegerField(label=label, min_value=1, max_value=most, required=False)


class CategoryForm(forms.ModelForm):
    name = NameField(label=_("Name"), max_length=40)
    is_by_hand = forms.BooleanField(
        label=_("Only those whom an organiser puts in it"), required=False
    )
    age_under = _limit(_("Aged under"), 120)
    age_from = _limit(_("Aged at least"), 120)
    age_on = DayField(
        label=_("Ages are counted on"),
        required=False,
        help_text=_("Only years of birth are kept, so a birthday is taken to be 31 December."),
    )
    rating_under = _limit(_("Rated under"), 4000)
    rating_from = _limit(_("Rated at least"), 4000)

    class Meta:
        model = Category
        fields = [
            "name",
            "is_by_hand",
            "age_under",
            "age_from",
            "age_on",
            "rating_under",
            "rating_from",
        ]


class InvitationForm(forms.Form):
    note = NameField(label=_("Who is it for? (optional)"), max_length=80, required=False)
    uses = forms.IntegerField(
        label=_("How many people can use it?"),
        initial=1,
        min_value=1,
        max_value=MAX_INVITATION_USES,
    )


class TokenForm(forms.Form):
    name = NameField(label=_("What is it for?"), max_length=60)
    scopes = forms.MultipleChoiceField(
        label=_("It may"),
        choices=Token.Scope.choices,
        initial=[Token.Scope.READ],
        widget=forms.CheckboxSelectMultiple,
    )

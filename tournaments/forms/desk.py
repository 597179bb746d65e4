"""The small forms of the organiser's desk. Most are buttons, so a fault is a refusal."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.play.forms.fields import LengthField
from games.play.models import Match
from games.players.forms import BirthYearField, NameField
from games.players.models import NAME_LENGTH, TEAM_LENGTH, Member
from games.rules.errors import Refused
from games.rules.verdicts import Verdict, read_verdict
from tournaments.pairing.plans import Breach


def cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Refused(f"{form[name].label}: {errors[0]}")
    return form.cleaned_data


class MemberField(forms.ModelChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        can_enter = (Member.Status.ACTIVE, Member.Status.BOT)
        super().__init__(Member.objects.filter(status__in=can_enter), **kwargs)


class EntryForm(forms.Form):
    """Without a member, it is about whoever sends it."""

    member = MemberField(required=False)
    team = NameField(max_length=40, required=False)
    round = forms.IntegerField(min_value=1, max_value=999, required=False)


class EntrantForm(forms.Form):
    """Who may have left the club since."""

    member = forms.ModelChoiceField(Member.objects.all())


class SeveralForm(forms.Form):
    member = forms.ModelMultipleChoiceField(
        Member.objects.active(),
        label=_("Members"),
        error_messages={"required": _("Tick at least one.")},
    )
    is_exception = forms.BooleanField(required=False)


class RegisterForm(forms.Form):
    here = forms.ModelMultipleChoiceField(
        Member.objects.active(), label=_("Members"), required=False
    )
    # Those who were ticked when the page was made.
    was = forms.ModelMultipleChoiceField(Member.objects.all(), label=_("Members"), required=False)


class SeatForm(forms.Form):
    seat = forms.ModelMultipleChoiceField(
        Member.objects.all(),
        label=_("Players"),
        error_messages={"required": _("Tick those who are to play each other.")},
    )


class BotsForm(forms.Form):
    bot = forms.CharField()
    count = forms.IntegerField(min_value=1, max_value=20, required=False)


class WalkInForm(forms.Form):
    name = NameField(max_length=NAME_LENGTH)
    team = NameField(label=_("Team"), max_length=TEAM_LENGTH, required=False)
    birth_year = BirthYearField(label=_("Year of birth"), required=False)
    is_guest = forms.BooleanField(required=False)
    is_exception = forms.BooleanField(required=False)


class PairForm(forms.Form):
    one = MemberField()
    other = MemberField()


class DraftForm(forms.Form):
    stamp = forms.CharField(required=False)
    give_way = forms.TypedChoiceField(
        choices=[(each.value, each.value) for each in Breach], coerce=Breach, required=False
    )


class AddTimeForm(forms.Form):
    position = forms.IntegerField(min_value=1, max_value=4, required=False)
    extra = LengthField(shortest_seconds=1, label=_("Time to add"))


class ImportForm(forms.Form):
    file = forms.FileField(label=_("TRF file"))
    as_keizer = forms.BooleanField(label=_("Go on with its rounds as a Keizer"), required=False)


def whole_numbers(data: QueryDict, name: str, count: int, advice: str) -> list[int]:
    words = data.getlist(name)
    if len(words) != count or not all(each.isdecimal() and len(each) < 6 for each in words):
        raise Refused(advice)
    return [int(each) for each in words]


def result_text(data: QueryDict) -> str:
    """A result as it would be typed, whether it came from a button or from boxes of scores."""
    if "result" in data:
        return str(data["result"])
    words = []
    for position, score in enumerate(data.getlist("score"), start=1):
        star = "*" if str(position) in data.getlist("ahead") else ""
        words.append("-" if str(position) in data.getlist("absent") else score.strip() + star)
    return " ".join(words)


def verdict_for(match: Match, text: str) -> Verdict:
    return read_verdict(text, match.players, match.legs, match.quicker_win)

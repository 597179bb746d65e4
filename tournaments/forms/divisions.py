from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.players.forms import NameField
from games.players.models import Member
from games.players.moments import MomentField
from tournaments.models import Pyramid
from tournaments.queries.divisions import Proposal

MOST_DIVISIONS = 12


class DivisionsForm(forms.Form):
    name = NameField(label=_("Name"), max_length=60)
    moves = forms.IntegerField(
        label=_("How many go up, and down, between two divisions"), min_value=0, max_value=20
    )
    start = MomentField(label=_("When (optional)"), required=False)

    def __init__(self, data: Any, pyramid: Pyramid, proposal: Proposal) -> None:
        super().__init__(data, initial={"name": pyramid.name[:60], "moves": pyramid.moves})
        self.proposal = proposal
        numbers = range(1, min(max(proposal.values(), default=1) + 1, MOST_DIVISIONS) + 1)
        choices = [(n, _("Division %(number)s") % {"number": n}) for n in numbers]
        for member, number in proposal.items():
            self.fields[f"member_{member.pk}"] = forms.TypedChoiceField(
                label=member.name,
                choices=[*choices, (0, _("Not playing"))],
                coerce=int,
                initial=number,
                widget=forms.Select({"class": "short"}),
                error_messages={"required": _("They have joined since. Choose their division.")},
            )

    def member_fields(self) -> list[dict[str, Any]]:
        return [
            {"division": number, "member": member, "field": self[f"member_{member.pk}"]}
            for member, number in self.proposal.items()
        ]

    def pyramid(self) -> Pyramid:
        return Pyramid(name=self.cleaned_data["name"], moves=self.cleaned_data["moves"])

    def groups(self) -> dict[Member, int]:
        return {member: self.cleaned_data[f"member_{member.pk}"] for member in self.proposal}

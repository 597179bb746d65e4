from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.players.models import Category
from tournaments.models import Tournament
from tournaments.queries.sections import Section, by_category, by_rating


class HowToSplitForm(forms.Form):
    categories = forms.ModelMultipleChoiceField(
        Category.objects.all(),
        label=_("By category"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    size = forms.IntegerField(
        label=_("Or into rating groups of this size"), min_value=2, max_value=999, required=False
    )

    def proposal(self, tournament: Tournament) -> list[Section]:
        sent = self.cleaned_data if self.is_valid() else {}
        if sent.get("categories"):
            return by_category(tournament, list(sent["categories"]))
        return by_rating(tournament, sent["size"]) if sent.get("size") else []


class SectionsForm(forms.Form):
    def __init__(self, data: Any, proposal: Sequence[Section]) -> None:
        super().__init__(data)
        self.proposal = proposal
        for at, section in enumerate(proposal):
            for member in section.members:
                self.fields[f"member_{member.pk}"] = forms.TypedChoiceField(
                    label=member.name,
                    choices=[(index, each.name) for index, each in enumerate(proposal)],
                    coerce=int,
                    initial=at,
                    widget=forms.Select({"class": "short"}),
                    error_messages={"required": _("They have joined since. Choose their section.")},
                )

    def groups(self) -> list[tuple[Section, list[forms.BoundField]]]:
        return [(each, [self[f"member_{m.pk}"] for m in each.members]) for each in self.proposal]

    def sections(self) -> list[Section]:
        """Without any that has been left empty."""
        chosen = {m: self.cleaned_data[f"member_{m.pk}"] for e in self.proposal for m in e.members}
        filled = (
            each._replace(members=[member for member, own in chosen.items() if own == at])
            for at, each in enumerate(self.proposal)
        )
        return [each for each in filled if each.members]

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.players.forms import NameField
from games.players.models import Category
from tournaments.models import Prize, Series, Tournament

TEAMS = "teams"
MOST_PRIZES, SPARE_ROWS = 100, 4
USUAL = (_("First prize"), _("Second prize"), _("Third prize"))


class PrizesForm(forms.Form):
    one_each = forms.BooleanField(
        label=_("Each player takes only their best prize"), required=False
    )

    def __init__(self, data: Any, owner: Tournament | Series) -> None:
        super().__init__(data, initial={"one_each": owner.one_prize_each})
        self.categories = {str(each.pk): each for each in Category.objects.all()}
        teams = [(TEAMS, _("Teams"))] * getattr(owner, "ranks_teams", False)
        choices = [("", _("Everyone")), *teams, *self.categories.items()]
        stored = list(owner.prizes.all()) or [Prize(name=str(each)) for each in USUAL]
        sent = sum(f"name_{at}" in (data or ()) for at in range(MOST_PRIZES))
        self.count = min(MOST_PRIZES, max(sent, len(stored) + SPARE_ROWS))
        for at in range(self.count):
            prize = stored[at] if at < len(stored) else Prize()
            self.fields[f"place_{at}"] = forms.FloatField(
                label=_("Order"), initial=at + 1, required=False
            )
            self.fields[f"name_{at}"] = NameField(
                label=_("Prize"), max_length=60, initial=prize.name, required=False
            )
            self.fields[f"for_{at}"] = forms.ChoiceField(
                label=_("For"),
                choices=choices,
                initial=TEAMS if prize.is_for_teams else prize.category_id,
                required=False,
            )

    def rows(self) -> list[list[forms.BoundField]]:
        return [
            [self[f"{part}_{at}"] for part in ("place", "name", "for")] for at in range(self.count)
        ]

    def prizes(self) -> list[Prize]:
        sent = self.cleaned_data
        named = [at for at in range(self.count) if sent[f"name_{at}"]]
        return [
            Prize(
                name=sent[f"name_{at}"],
                category=self.categories.get(sent[f"for_{at}"]),
                is_for_teams=sent[f"for_{at}"] == TEAMS,
            )
            for at in sorted(
                named,
                key=lambda at: MOST_PRIZES if sent[f"place_{at}"] is None else sent[f"place_{at}"],
            )
        ]

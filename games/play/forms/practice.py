from random import randint
from typing import Any

from django import forms

from games.bots.catalogue import BOTS
from games.play.models import Match
from games.rules.catalogue import rules_for
from games.rules.contract import STANDARD


class PracticeForm(forms.Form):
    """Only the bot is needed, so that one button can start a game."""

    bot = forms.ChoiceField(choices=[(key, key) for key in BOTS])
    variant = forms.CharField(required=False)
    players = forms.IntegerField(min_value=2, max_value=4, required=False)
    seat = forms.IntegerField(min_value=1, max_value=4, required=False)
    options = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def arguments(self) -> dict[str, Any]:
        """For `play_computer`. Raises Refused."""
        sent = self.cleaned_data
        rules = rules_for(BOTS[sent["bot"]].game)
        variant = rules.variant(sent["variant"] or STANDARD)
        players = max(sent["players"] or 2, min(variant.seat_counts))
        options = list(variant.read_options([*filter(None, sent["options"] or [])]))
        return {
            "terms": Match(
                game=rules.key, variant=variant.key, options=options, pace=Match.Pace.UNTIMED
            ),
            "bots": [sent["bot"]] * (players - 1),
            "seat": sent["seat"] or randint(1, players),
        }

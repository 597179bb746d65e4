from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.play.actions.challenges import Later
from games.play.forms.terms import TermsForm
from games.play.models import Challenge, Terms
from games.play.models.bookings import NOTE_LENGTH
from games.players.forms import NameField
from games.players.models import Member
from games.players.moments import MomentField

GUEST_FIELDS = ("opponent", "guest_2", "guest_3")


class OpponentForm(forms.Form):
    opponent = forms.ModelChoiceField(Member.objects.able_to_play_online())


class ChallengeForm(TermsForm):
    players = forms.TypedChoiceField(
        label=_("Players"),
        choices=[(count, count) for count in range(2, len(GUEST_FIELDS) + 2)],
        coerce=int,
        initial=2,
        required=False,
        widget=forms.RadioSelect,
    )
    proposed_at = MomentField(label=_("Proposed time"), required=False)
    note = NameField(label=_("Note (optional)"), max_length=NOTE_LENGTH, required=False)
    fallback_at = MomentField(
        label=_("Fallback time (optional)"),
        required=False,
        help_text=_("Used if you agree no time. Without one, the match is then called off."),
    )

    def __init__(self, data: Any, host: Member, terms: Terms | None = None, **initial: Any) -> None:
        super().__init__(data, terms or Challenge(), **initial)
        asked = self.games.get(initial.get("game", ""))
        if asked and asked[1].seat_counts == (1,):
            self.initial["pace"] = Challenge.Pace.UNTIMED
        for name in GUEST_FIELDS:
            self.fields[name] = forms.ModelChoiceField(
                Member.objects.able_to_play_online().exclude(pk=host.pk),
                label=_("Opponent"),
                required=False,
                empty_label=_("Anyone: post it in the lobby"),
            )

    def clean(self) -> dict[str, Any]:
        chosen = super().clean()
        is_for_teams = not self.errors and self.games[chosen["game"]][1].teams
        if is_for_teams and self.invited and not chosen["opponent"]:
            self.add_error("opponent", _("Name your partner too, or leave every seat open."))
        if (chosen.get("fallback_at") or chosen.get("note")) and not chosen.get(
            "proposed_at", True
        ):
            self.add_error("proposed_at", _("Propose a time, or clear the note and the fallback."))
        return chosen

    @property
    def later(self) -> Later:
        return Later(*(self.cleaned_data[name] for name in ("proposed_at", "fallback_at", "note")))

    def guest_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in GUEST_FIELDS]

    @property
    def seat_count(self) -> int:
        counts = self.games[self.cleaned_data["game"]][1].seat_counts
        return counts[0] if len(counts) == 1 else self.cleaned_data["players"] or 2

    @property
    def invited(self) -> list[Member]:
        chosen = (self.cleaned_data[name] for name in GUEST_FIELDS[: self.seat_count - 1])
        return [member for member in chosen if member]

from datetime import date, datetime, time
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.play.models import CasualResult, Match, Terms
from games.play.queries import is_rated_already, records_alike
from games.players.forms import DayField
from games.players.models import Member
from games.rules.catalogue import all_variants
from games.rules.errors import Refused
from games.rules.verdicts import Verdict, read_verdict

OPPONENTS = (1, 2, 3)


class CasualResultForm(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"),
        choices=lambda: [
            (f"{r.key}/{v.key}", r.full_title(v.key)) for r, v in all_variants() if v.rated
        ],
    )
    day = DayField(label=_("Played on"))
    own = forms.CharField(label=_("Your legs won, or score"), max_length=5)
    is_another = forms.BooleanField(label=_("This is another match"), required=False)

    def __init__(self, data: Any, by: Member) -> None:
        super().__init__(data, initial={"day": timezone.localdate()})
        self.by = by
        if by.is_organiser:
            self.fields["player"] = forms.ModelChoiceField(
                Member.objects.active().exclude(pk=by.pk),
                label=_("Player"),
                empty_label=_("Myself"),
                required=False,
            )
            self.fields["own"].label = _("Legs won, or score")
        for number in OPPONENTS:
            self.fields[f"opponent_{number}"] = forms.ModelChoiceField(
                Member.objects.active().exclude(pk=by.pk), label=_("Opponent"), required=number == 1
            )
            self.fields[f"figure_{number}"] = forms.CharField(
                label=_("Theirs"), max_length=5, required=False
            )

    def opponent_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"opponent_{number}"], self[f"figure_{number}"]) for number in OPPONENTS]

    def clean_day(self) -> date:
        if self.cleaned_data["day"] > timezone.localdate():
            raise forms.ValidationError(_("That day has not come yet."))
        return self.cleaned_data["day"]

    def clean(self) -> dict[str, Any]:
        """Gives the arguments of `casual.record`."""
        sent = self.cleaned_data
        if self.errors:
            return sent
        self.by = sent.get("player") or self.by
        game, variant = sent["game"].split("/")
        terms = CasualResult(game=game, variant=variant, pace=Terms.Pace.UNTIMED)
        named = [number for number in OPPONENTS if sent[f"opponent_{number}"]]
        text = " ".join([sent["own"], *(sent[f"figure_{number}"] for number in named)])
        try:
            verdict = read_verdict(text, 1 + len(named), terms.rules.legs)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        noon = datetime.combine(sent["day"], time(12), timezone.get_current_timezone())
        return {
            "terms": terms,
            "opponents": [sent[f"opponent_{number}"] for number in named],
            "verdict": verdict,
            "played_at": timezone.now() if sent["day"] == timezone.localdate() else noon,
            "is_another": sent["is_another"],
        }

    def doubt(self) -> str:
        """For a valid form: why this may be a match that is recorded already."""
        sent = self.cleaned_data
        terms, at = sent["terms"], sent["played_at"]
        placings = dict(zip([self.by, *sent["opponents"]], sent["verdict"].placings, strict=True))
        alike = records_alike(terms, placings, at)
        is_mirror = any(each.by != self.by and each.placings == placings for each in alike)
        if sent["is_another"] or is_mirror:
            return ""
        if theirs := next((each for each in alike if each.by != self.by), None):
            text = _("%(name)s has recorded a different result between you on that day.")
            return text % {"name": theirs.by}
        if any(each.placings == placings for each in alike) or is_rated_already(
            terms, placings, at
        ):
            return str(_("That result is recorded already for that day."))
        return ""


class CorrectionForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)
    verdict = forms.CharField(
        label=_("The right result"),
        max_length=40,
        help_text=_("Legs won or scores in the order above, such as 2-0 or 12 9 7. Or type void."),
    )

    def __init__(self, data: Any, match: Match) -> None:
        super().__init__(data, initial={"version": match.version})
        self.match = match

    def clean_verdict(self) -> Verdict:
        match = self.match
        try:
            return read_verdict(
                self.cleaned_data["verdict"], match.players, match.legs, match.quicker_win
            )
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None

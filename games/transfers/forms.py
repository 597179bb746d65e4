from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.players.names import fold
from games.rules.catalogue import all_variants
from games.sheets.choices import Choices
from games.sheets.encodings import OFFERED
from games.sheets.grids import MAX_BYTES, MAX_TITLE_ROWS
from games.sheets.notes import Notes
from games.sheets.standing_columns import RESULT
from games.transfers.field_names import field_name
from games.transfers.models import Import

# A browser may send no more than 1,000 fields.
MOST_OFFERS = 500
ORDERS = [("dmy", _("Day first")), ("mdy", _("Month first"))]
SHEET_KINDS = {
    Import.Kind.MEMBERS.value: _("Members"),
    Import.Kind.RESULTS.value: _("Past results"),
    Import.Kind.STANDINGS.value: _("Past events"),
}


class UploadForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("It holds"),
        choices=SHEET_KINDS,
        initial=Import.Kind.MEMBERS.value,
        widget=forms.RadioSelect,
    )
    file = forms.FileField(label=_("CSV or XLSX file"), required=False)
    pasted = forms.CharField(
        label=_("Or paste rows from a spreadsheet"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "wrap": "off", "spellcheck": "false"}),
    )

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        if file and file.size > MAX_BYTES:
            raise forms.ValidationError(
                _("A file can be at most %(most)d MB.") % {"most": MAX_BYTES // 10**6}
            )
        return file

    def clean(self) -> None:
        sent = self.cleaned_data
        if not self.errors and bool(sent["file"]) == bool(sent["pasted"].strip()):
            raise forms.ValidationError(_("Choose a file or paste rows, one or the other."))

    @property
    def named_content(self) -> tuple[str, bytes]:
        if file := self.cleaned_data["file"]:
            return file.name, file.read()
        return gettext("Pasted rows"), self.cleaned_data["pasted"].encode()


class ChoicesForm(forms.Form):
    """The choices that matter to one file, filled in as it was last read."""

    def __init__(
        self, data: QueryDict | None, choices: Choices, notes: Notes, replaces: bool = False
    ) -> None:
        super().__init__(data)
        self.choices, self.notes = choices, notes
        self.initial = choices.dump() | {
            "encoding": choices.encoding or notes.encoding,
            "sheet": notes.sheet,
            "headings_row": notes.headings_row,
            "replace": "yes" if replaces else "no",
        }
        topics = _topic_fields(notes)
        self.fields |= {name: topics[name] for name in notes.topics}
        if notes.columns:
            self.fields["headings_row"] = forms.IntegerField(
                label=_("The headings are in row"),
                help_text=_("0 if there are none."),
                min_value=0,
                max_value=MAX_TITLE_ROWS,
            )
        self.general = list(self.fields)
        for at, (heading, name) in enumerate(notes.columns):
            name = name or choices.columns.get(f"#{at + 1}", "")
            name = RESULT if name.startswith(RESULT) else name
            names = dict.fromkeys(("", *notes.fields, name))
            self.fields[f"column_{at}"] = forms.ChoiceField(
                label=heading, choices=[(each, field_name(each)) for each in names], initial=name
            )
        for at, (name, _id, member, is_taken) in enumerate(notes.offers[:MOST_OFFERS]):
            label = gettext("%(name)s is the member %(member)s") % {"name": name, "member": member}
            self.fields[f"same_{at}"] = forms.BooleanField(label=label, initial=is_taken)
        for field in self.fields.values():
            field.required = field.widget.is_required = False

    def _group(self, prefix: str) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith(prefix)]

    @property
    def column_fields(self) -> list[forms.BoundField]:
        return self._group("column_")

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return self._group("same_")

    @property
    def general_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.general if name != "replace"]

    def chosen(self) -> Choices:
        sent, changed = self.cleaned_data, self.changed_data
        named = {name: sent[name] for name in changed if name in self.general}
        if "day" in named:
            named["day"] = str(named["day"] or "")
        if "replace" in named:
            named["replace"] = named["replace"] == "yes"
        names = {
            fold(name): member_id if sent[f"same_{at}"] else 0
            for at, (name, member_id, _member, _is_taken) in enumerate(self.notes.offers)
            if f"same_{at}" in changed
        }
        if "sheet" in changed:
            named |= {"columns": {}, "headings_row": None}
        elif columns := self._columns():
            named |= {"columns": columns, "headings_row": sent["headings_row"]}
        return replace(self.choices, **named, names={**self.choices.names, **names})

    def _columns(self) -> dict[str, str]:
        """Once one is changed, the rest stay as shown, unless it has taken their field."""
        sent = {f"#{at}": self.cleaned_data[e.name] for at, e in enumerate(self.column_fields, 1)}
        places = zip(sent, self.column_fields, strict=True)
        changed = {place: sent[place] for place, e in places if e.name in self.changed_data}
        taken = {*changed.values()} - {RESULT}
        kept = {place: "" if name in taken else name for place, name in sent.items() if name}
        return {**self.choices.columns, **kept, **changed} if changed else {}


def _topic_fields(notes: Notes) -> dict[str, forms.Field]:
    games = [
        (f"{rules.key} {variant.key}", rules.full_title(variant.key))
        for rules, variant in all_variants()
        if variant.rated or "event" in notes.fields
    ]
    encodings = [
        (name, f"{gettext(OFFERED.get(name, name))} ({name}): {', '.join(names[:3])}")
        for name, names in notes.accented.items()
    ]
    replacing = [
        ("yes", _("Replace the earlier results: these are corrections")),
        ("no", _("Keep both: they played again")),
    ]
    return {
        "encoding": forms.ChoiceField(
            label=_("Which spells the names rightly?"), choices=encodings
        ),
        "sheet": forms.ChoiceField(label=_("Sheet"), choices=[(e, e) for e in notes.sheets]),
        "date_order": forms.ChoiceField(label=_("Dates"), choices=ORDERS, widget=forms.RadioSelect),
        "score_order": forms.ChoiceField(
            label=_("Scores that became dates"), choices=ORDERS, widget=forms.RadioSelect
        ),
        "day": forms.DateField(label=_("Played on"), widget=forms.DateInput({"type": "date"})),
        "fill_down": forms.BooleanField(label=_("An empty date or game is the one above")),
        "game": forms.ChoiceField(label=_("Game"), choices=games, widget=forms.RadioSelect),
        "skip_other_games": forms.BooleanField(label=_("Skip the rows of other games")),
        "replace": forms.ChoiceField(
            label=_("What are these?"), choices=replacing, widget=forms.RadioSelect
        ),
        "event": forms.CharField(label=_("The event’s name"), max_length=80),
        "series": forms.ChoiceField(
            label=_("Count towards a series"), choices=[("", _("None")), *notes.series]
        ),
        "system": forms.ChoiceField(
            label=_("Go on with its rounds"),
            choices=[("", _("As the file says")), ("keizer", _("As a Keizer"))],
        ),
    }

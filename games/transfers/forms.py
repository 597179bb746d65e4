from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.sheets.grids import MAX_BYTES
from games.transfers.models import Import


class UploadForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("It holds"),
        choices=[
            (Import.Kind.MEMBERS.value, _("Members")),
            (Import.Kind.RESULTS.value, _("Past results")),
        ],
        initial=Import.Kind.MEMBERS.value,
        widget=forms.RadioSelect,
    )
    file = forms.FileField(label=_("CSV or XLSX file"))

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        if file.size > MAX_BYTES:
            raise forms.ValidationError(
                _("A file can be at most %(most)d MB.") % {"most": MAX_BYTES // 10**6}
            )
        return file

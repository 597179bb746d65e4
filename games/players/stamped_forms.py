import hashlib
from typing import Any

from django import forms
from django.utils.translation import gettext as _

DIGITS = 8


class StampedForm(forms.Form):
    """Refuses to save over what someone else has changed since it was shown."""

    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stamps = {
            name: hashlib.sha256(repr(self.initial.get(name)).encode()).hexdigest()[:DIGITS]
            for name in self.base_fields
        }
        self.fields["seen"].initial = ".".join(self.stamps.values())

    def clean(self) -> dict[str, Any] | None:
        seen = self.cleaned_data.get("seen")
        stamps = zip(self.stamps.items(), seen.split(".") if seen else (), strict=False)
        changed = [str(self[name].label) for (name, stamp), was in stamps if stamp != was]
        if changed:
            raise forms.ValidationError(
                _("Not saved: since you opened this page, someone has changed: %(what)s.")
                % {"what": " · ".join(changed)}
            )
        return super().clean()

from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.players import pictures
from games.players.colours import USUAL_ACCENT
from games.players.forms import NameField
from games.players.models import ClubPage, Picture
from games.players.stamped_forms import StampedForm
from games.rules.errors import Refused

MARKDOWN_HELP = _("Markdown: **bold**, [a link](https://example.org), # a heading, - a list.")


class PictureField(forms.FileField):
    def __init__(self, label: Any, read: Callable[[bytes], Picture]) -> None:
        self.read = read
        super().__init__(
            label=label,
            required=False,
            help_text=_("PNG, JPEG, WebP or GIF, up to 10 MB."),
            widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
        )

    def clean(self, data: Any, initial: Any = None) -> Picture | None:
        file = super().clean(data)
        try:
            return self.read(file.read(pictures.MAX_BYTES + 1)) if file else None
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


class IdentityForm(StampedForm):
    new_crest = PictureField(_("Crest"), pictures.read_crest)
    removes_crest = forms.BooleanField(label=_("Remove the crest"), required=False)
    accent = forms.RegexField(
        r"^#[0-9a-fA-F]{6}\Z",
        label=_("Colour"),
        help_text=_("It is made darker or lighter wherever text on it would be hard to read."),
        widget=forms.TextInput({"type": "color"}),
    )
    welcome = forms.CharField(
        label=_("Welcome"),
        max_length=2000,
        required=False,
        help_text=MARKDOWN_HELP,
        widget=forms.Textarea({"rows": 4}),
    )
    meets = NameField(label=_("Where and when we meet"), max_length=200, required=False)
    contact = NameField(
        label=_("Contact"), max_length=200, required=False, help_text=_("Visitors can see it.")
    )

    def changes(self) -> dict[str, object]:
        sent = self.cleaned_data
        changes = {name: sent[name] for name in ("welcome", "meets", "contact")}
        changes["accent"] = "" if sent["accent"].lower() == USUAL_ACCENT else sent["accent"].lower()
        if sent["new_crest"] or sent["removes_crest"]:
            changes["crest"] = sent["new_crest"]
        return changes


class PageForm(forms.ModelForm):
    title = NameField(label=_("Title"), max_length=80)
    text = forms.CharField(
        label=_("Text"), max_length=20_000, help_text=MARKDOWN_HELP, widget=forms.Textarea
    )
    new_picture = PictureField(_("Picture (optional)"), pictures.read_photo)
    picture_text = NameField(label=_("What the picture shows"), max_length=200, required=False)
    removes_picture = forms.BooleanField(label=_("Remove the picture"), required=False)
    is_for_members = forms.BooleanField(label=_("Only members can see it"), required=False)
    revision = forms.IntegerField(min_value=0, max_value=10**9, widget=forms.HiddenInput)

    field_order = ["title", "text", "new_picture", "picture_text", "removes_picture"]

    class Meta:
        model = ClubPage
        fields = ["title", "text", "picture_text", "is_for_members", "revision"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.picture_id:
            del self.fields["removes_picture"]

    def edited(self) -> ClubPage:
        if self.cleaned_data["new_picture"] or self.cleaned_data.get("removes_picture"):
            self.instance.picture = self.cleaned_data["new_picture"]
        return self.instance

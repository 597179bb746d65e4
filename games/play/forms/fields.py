from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

UNITS = [("1", _("seconds")), ("60", _("minutes")), ("3600", _("hours")), ("86400", _("days"))]


class LengthWidget(forms.MultiWidget):
    def __init__(self) -> None:
        amount = forms.NumberInput({"min": 0, "inputmode": "numeric", "aria-label": _("Amount")})
        super().__init__([amount, forms.Select({"aria-label": _("Unit")}, choices=UNITS)])

    def decompress(self, value: timedelta | None) -> list[Any]:
        seconds = int(value.total_seconds()) if value else 0
        fitting = (int(unit) for unit, _name in reversed(UNITS) if seconds % int(unit) == 0)
        unit = next(fitting) if seconds else 1
        return [seconds // unit, str(unit)]


class LengthField(forms.MultiValueField):
    """A length of time, as a number and a unit."""

    widget = LengthWidget
    longest = timedelta(days=30)

    def __init__(self, shortest_seconds: int = 0, **kwargs: Any) -> None:
        self.shortest_seconds = shortest_seconds
        super().__init__([forms.IntegerField(), forms.ChoiceField(choices=UNITS)], **kwargs)

    def compress(self, data_list: list[Any]) -> timedelta | None:
        if not data_list:
            return None
        if None in data_list or "" in data_list:
            raise forms.ValidationError(_("Enter a number."))
        seconds = data_list[0] * int(data_list[1])
        if not self.shortest_seconds <= seconds <= self.longest.total_seconds():
            raise forms.ValidationError(
                _("Choose from %(seconds)d seconds to %(days)d days.")
                % {"seconds": self.shortest_seconds, "days": self.longest.days}
            )
        return timedelta(seconds=seconds)

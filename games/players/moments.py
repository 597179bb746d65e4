"""The form field for a date and time, which asks when the clocks make one unclear."""

from datetime import datetime
from typing import Any, NamedTuple

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _

from games.players.times import is_skipped, offset_of, readings, zone_name

WALL = "%Y-%m-%dT%H:%M"
YEARS = range(1971, 2999)


class Typed(NamedTuple):
    text: str
    # The reading that was chosen, if the question has been asked.
    answer: str = ""

    @classmethod
    def of(cls, value: Any) -> "Typed":
        if isinstance(value, datetime):
            return cls(timezone.localtime(value).strftime(WALL), str(int(value.timestamp())))
        return value or cls("")

    def wall(self) -> datetime | None:
        try:
            wall = datetime.fromisoformat(self.text)
        except ValueError:
            return None
        is_whole = len(self.text) > len("2026-03-29") and wall.tzinfo is None
        return wall.replace(second=0, microsecond=0) if is_whole and wall.year in YEARS else None

    def readings(self) -> dict[str, datetime]:
        wall = self.wall()
        found = readings(wall, timezone.get_current_timezone()) if wall else []
        return {str(int(each.timestamp())): each for each in found}


class MomentWidget(forms.Widget):
    template_name = "forms/moment.html"

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Typed:
        return Typed(data.get(name, "").strip(), data.get(f"{name}-reading", ""))

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        typed = Typed.of(value)
        local = {key: timezone.localtime(each) for key, each in typed.readings().items()}
        return super().get_context(name, typed.text, attrs) | {
            "zone": zone_name(timezone.get_current_timezone()),
            "answer": typed.answer,
            "answers": [
                (key, f"{each:%H:%M}", offset_of(each))
                for key, each in local.items()
                if len(local) > 1
            ],
        }


class MomentField(forms.Field):
    """Typed in the viewer's zone."""

    widget = MomentWidget

    def to_python(self, value: Any) -> datetime | None:
        typed, zone = Typed.of(value), timezone.get_current_timezone()
        if not typed.text:
            return None
        if (wall := typed.wall()) is None:
            raise forms.ValidationError(_("Enter a date and a time, such as 2027-03-06 19:00."))
        found = typed.readings()
        if len(found) == 1:
            return next(iter(found.values()))
        if typed.answer in found:
            return found[typed.answer]
        question = (
            _("The clocks go forward that day, and skip %(time)s. Which of these do you mean?")
            if is_skipped(wall, zone)
            else _("The clocks go back that day, so %(time)s comes twice. Which do you mean?")
        )
        raise forms.ValidationError(question % {"time": f"{wall:%H:%M}"})

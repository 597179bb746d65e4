"""Wall-clock times, which a change of the clocks can skip or repeat."""

from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.rules.availability import DAYTIME
from games.rules.errors import Refused


@cache
def zone_names() -> frozenset[str]:
    # Those under Etc/ have their sign the wrong way round for people.
    places = (name for name in available_timezones() if "/" in name and name[:4] != "Etc/")
    return frozenset({"UTC", *places})


def readings(wall: datetime, zone: tzinfo) -> list[datetime]:
    """The moments that a wall-clock time can mean, earliest first. There are two at a change."""
    return sorted({wall.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1)})


def is_skipped(wall: datetime, zone: tzinfo) -> bool:
    return readings(wall, zone)[0].astimezone(zone).replace(tzinfo=None) != wall


def later(moment: datetime, length: timedelta, zone: tzinfo) -> datetime:
    """Whole days are counted on the wall, so that a weekly 19:00 stays 19:00."""
    wall = moment.astimezone(zone) + timedelta(days=length.days) if length.days else moment
    return wall.astimezone(UTC) + (length - timedelta(days=length.days))


def zone_name(zone: tzinfo) -> str:
    place = str(zone).rpartition("/")[2].replace("_", " ")
    return _("%(place)s time") % {"place": place} if "/" in str(zone) else place


def offset_of(local: datetime) -> str:
    digits = f"{local:%z}"
    return f"UTC{digits[:3]}:{digits[3:5]}"


def is_at_night(moment: datetime, zone: tzinfo | str | None = None) -> bool:
    return moment.astimezone(_zone_or_viewers(zone)).hour not in DAYTIME


def _zone_or_viewers(zone: tzinfo | str | None) -> tzinfo:
    return ZoneInfo(zone) if isinstance(zone, str) else zone or timezone.get_current_timezone()


def when(moment: datetime, zone: tzinfo | str | None = None) -> str:
    """Such as "Sat 28 Mar, 19:00 London time", by default in the viewer's zone."""
    zone = _zone_or_viewers(zone)
    local = moment.astimezone(zone)
    is_near = abs(moment - timezone.now()) < timedelta(days=150)
    # Translators: a date's format, in the letters of Django's date filter.
    shape = _("D j M") if is_near else _("D j M Y")
    text = f"{date_format(local, shape)}, {local:%H:%M}"
    is_repeated = len(readings(local.replace(tzinfo=None), zone)) > 1
    return f"{text} {zone_name(zone)}" + (f" ({offset_of(local)})" if is_repeated else "")


def require_coming(moment: datetime, now: datetime) -> None:
    if moment.year not in range(now.year - 1, now.year + 3):
        raise Refused(_("The year %(year)d is too far from now.") % {"year": moment.year})
    if moment <= now:
        raise Refused(_("%(time)s has passed.") % {"time": when(moment)})
    if moment > now + timedelta(days=366):
        raise Refused(_("%(time)s is more than a year away.") % {"time": when(moment)})

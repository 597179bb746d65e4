"""The day on which a TRF's event began, however its program writes dates."""

import re
from contextlib import suppress
from datetime import date

from games.rules.errors import Malformed, quoted
from games.rules.words import gettext as _
from games.sheets.cells import DateOrder, read_date
from games.sheets.choices import Choices
from games.sheets.notes import Notes
from games.sheets.problems import Question
from tournaments.files.trf_headings import Headings

# The start, the rounds' dates and the end.
RECORDS = ("042", "132", "052")
NUMERIC = re.compile(r"(?<![0-9])([0-9]{1,4}) ?[./-] ?([0-9]{1,2}) ?[./-] ?([0-9]{1,4})(?![0-9])")
LONGEST_EVENT_DAYS = 366
LONGEST_TEXT = 60


def started(headings: Headings, choices: Choices | None, notes: Notes) -> date | None:
    """Without `choices` there is nobody to ask, so a doubtful date is none."""
    given = {code: each for code in RECORDS for each in headings.get(code, []) if each[1]}
    read = {code: _readings(text[:LONGEST_TEXT], code) for code, (_line, text) in given.items()}
    code = next((each for each in read if read[each]), "")
    days = _agreeing(read[code], read.get("052", {})) if code else {}
    if choices and choices.date_order in days:
        days = {choices.date_order: days[choices.date_order]}
    options = sorted(set(days.values()))
    if choices and choices.day:
        notes.depends_on("day")
        notes.unread += ["042"] * ("042" in given)
        return date.fromisoformat(choices.day)
    if "042" in given and code != "042":
        text = _("Line {0}: the date {1} cannot be read.")
        notes.say(text.format(given["042"][0], quoted(given["042"][1])))
    if len(options) != 1:
        notes.depends_on("day")
    if len(options) > 1 and choices:
        line, text = given[code]
        either = _(" or ").join(map(str, options))
        raise Question(
            _("Line {0}: {1} could be {2}.").format(line, quoted(text), either), topic="day"
        )
    if len(options) != 1:
        notes.say(_("With no date from the file, it is dated today."))
        return None
    notes.unread = [each for each in notes.unread if each != code]
    if code != "042" or not re.match("[0-9]{4}", given[code][1]):
        notes.say(_("Line {0}: the date is read as {1}.").format(given[code][0], options[0]))
    return options[0]


def _agreeing(starts: dict[str, date], ends: dict[str, date]) -> dict[str, date]:
    """The readings in which the event ends soon after it starts, if there are any."""
    fitting = {
        order: start
        for order, start in starts.items()
        if (end := ends.get(order) or ends.get("")) and 0 <= (end - start).days < LONGEST_EVENT_DAYS
    }
    return fitting or starts


def _readings(text: str, code: str) -> dict[str, date]:
    """By the order of its parts, or under "" where that is plain.

    >>> sorted(map(str, _readings("19/03/21", "042").values())), _readings("19-21 mars 2021", "042")
    (['2019-03-21', '2021-03-19'], {'': datetime.date(2021, 3, 19)})
    """
    # Of 12-14/03/2021, the first day.
    text = re.sub(r"^([0-9]{1,2})\.? ?[-–] ?[0-9]{1,2}(?=[./][0-9]{1,2}[./][0-9])", r"\1", text)
    found, days = NUMERIC.search(text), {}
    if not found:
        with suppress(Malformed):
            first = re.sub(r"\b([0-9]{1,2}) ?[-–] ?[0-9]{1,2}\b(?![-:])", r"\1", text)
            days[""] = read_date(first, DateOrder.DAY_FIRST)[0]
        return {order: day for order, day in days.items() if 1900 <= day.year < 2100}
    # The format itself writes the rounds' dates as YY/MM/DD.
    is_plain = len(found[1]) > 2 or (code == "132" and len(found[3]) < 3)
    for order in ("ymd",) if is_plain else ("dmy", "mdy", "ymd"):
        parts = dict(zip(order, found.groups(), strict=True))
        year = int(parts["y"])
        year += 0 if len(parts["y"]) != 2 else 2000 if year < 70 else 1900
        with suppress(ValueError):
            if 1900 <= year < 2100:
                days["" if is_plain else order] = date(year, int(parts["m"]), int(parts["d"]))
    return days

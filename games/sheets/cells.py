"""Names, numbers, dates and times as they turn up in cells."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import TypeVar

from dateutil import parser

from games.rules.errors import Malformed, Refused, quoted
from games.rules.words import gettext as _
from games.sheets.grids import BadSheet, Row, squeeze
from games.sheets.notes import Notes
from games.sheets.problems import Question, Skipped

Item = TypeVar("Item")

MAX_NAME = 60
PLACEHOLDERS = {"n/a", "na", "#n/a", "null", "none", "nan", "-", "–", "—", "?", "unrated"}
# Capitalised in just this way, these are people.
NAMES = ("Nan", "Na")
# What stands in a list of players where there is none, squeezed.
NOBODY = re.compile(
    r"(?:(?:(?:half|full|zero)point)?bye(?:s|round|oddnumber)?|free(?:win|round|point)?|exempte?"
    r"|repos|spielfrei|freilos|walkover|wo|forfeit|forfait|default|noshow|notpaired|unpaired"
    r"|nobody|noone|noopponent|personne|dummy|ghost|fantome|tbd|tba|tbc|unknown|inconnue?"
    r"|anonymous|anonymousplayer|anonyme|absent|vacant"
    r"|not(?:held|played|awarded|contested)|no(?:competition|contest|event|winner|tournament)"
    r"|cancell?ed|covid|annulee?|nondisputee?|nonattribuee?)[0-9]{0,2}"
)
YES = ("yes", "y", "x", "1", "true", "oui", "ja")
NO = ("no", "n", "0", "false", "non", "nein")
FRENCH_MONTHS = (
    "janv janvier,févr fév fevr fev février fevrier,mars,avr avril,mai,juin,juil juillet,"
    "août aout,septembre,octobre,novembre,déc décembre decembre"
)
FRENCH_DAYS = "lundi mardi mercredi jeudi vendredi samedi dimanche"
SPREADSHEET_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001
NUMERIC_DATE = re.compile(
    r"(?:[^\W\d]+\.?,? )?([0-9]{1,4}) ?[./-] ?([0-9]{1,2}) ?[./-] ?([0-9]{1,4})(?:(?:T|,? )(.+))?"
)
# Two unlike fallbacks show up any part that a written date leaves out.
FALLBACKS = (datetime(2001, 1, 1), datetime(2002, 2, 2))  # noqa: DTZ001


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


class AmbiguousDates(Question):
    code = "ambiguous-dates"
    topic = "date_order"


class _EnglishAndFrench(parser.parserinfo):
    MONTHS = [
        (*english, *french.split())
        for english, french in zip(parser.parserinfo.MONTHS, FRENCH_MONTHS.split(","), strict=True)
    ]
    WEEKDAYS = [
        (*english, french)
        for english, french in zip(parser.parserinfo.WEEKDAYS, FRENCH_DAYS.split(), strict=True)
    ]
    JUMP = [*parser.parserinfo.JUMP, "er", "le", "à"]


DATE_WORDS = _EnglishAndFrench()


def read_each(
    rows: Iterable[Row],
    read: Callable[[int, Mapping[str, object]], Item],
    notes: Notes | None = None,
) -> list[Item]:
    """Read every row, or refuse with every row that cannot be read."""
    items, problems, notes, is_empty = [], [], notes or Notes(), True
    for number, cells in rows:
        is_empty = False
        try:
            if "overflow" in cells:
                raise Malformed(
                    _("it has more cells than there are headings. Is a comma not quoted?")
                )
            items.append(read(number, cells))
        except Skipped as why:
            notes.skip(str(why), number)
        except Question as question:
            question.args = (_("Row {0}: {1}").format(number, question),)
            raise
        except Refused as refusal:
            problems.append(_("Row {0}: {1}").format(number, refusal))
    if problems:
        raise BadSheet(problems)
    if is_empty:
        raise BadSheet([_("There are headings, but no rows under them.")])
    return items


@lru_cache(maxsize=2**14)
def is_nobody(name: str) -> bool:
    """
    >>> [is_nobody(each) for each in ("BYE", "-- bye --", "(Exempt)", "w/o", "Ann Bye", "Wo")]
    [True, True, True, True, False, False]
    """
    forms = (name, name.partition(" (")[0])
    is_dashes = not name.strip("-–— ")
    return is_dashes or (
        name not in ("Wo", "Free") and any(NOBODY.fullmatch(squeeze(e)) for e in forms)
    )


def written(cell: object) -> str:
    """As a spreadsheet shows it, where a whole number has no decimals."""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def read_rank(cell: object, most: int) -> int:
    """
    >>> [read_rank(each, 9) for each in (2.0, "2nd", "1er", "=3", "3=", "T3", "3-5", "4.")]
    [2, 2, 1, 3, 3, 3, 3, 4]
    """
    ending = r"(?:st|nd|rd|th|er|re|ère|e|ème|eme|\.)? ?(?:=|ex ?(?:ae|æ)quo|[-–/] ?[0-9]+\.?)?"
    found = re.fullmatch(rf"[=t#]?-? ?([0-9]+){ending}", written(cell).lower())
    return read_whole(found[1] if found else cell, _("rank"), 1, most)


def given(cell: object) -> object:
    """None for a cell that only says that it is empty."""
    return (
        None
        if isinstance(cell, str) and cell.casefold() in PLACEHOLDERS and cell not in NAMES
        else cell
    )


def read_text(cell: object, what: str, longest: int = MAX_NAME) -> str:
    text = written(cell).replace("’", "'")
    if len(text) > longest:
        raise Malformed(
            _("the {0} {1} is longer than {2} characters.").format(what, quoted(text), longest)
        )
    visible = text.replace("\u200c", "").replace("\u200d", "")
    if not visible.isprintable() or "\ufffd" in text or not any(map(str.isalnum, text)):
        raise Malformed(
            _("the {0} {1} has a broken character, or no letter.").format(what, quoted(text))
        )
    return text


def with_halves(cell: object) -> str:
    """
    >>> [with_halves(each) for each in ("3½", "3 1/2", "½-½", "1/2-1/2", "0,5", "11/25")]
    ['3.5', '3.5', '0.5-0.5', '0.5-0.5', '0.5', '11/25']
    """
    text = re.sub(r"(?<![0-9/])1/2(?![0-9/])|(?<![0-9,])0,5(?![0-9,])", "½", written(cell))
    return re.sub(r"(?:([0-9]) ?)?½", lambda found: f"{found[1] or 0}.5", text)


def read_number(cell: object, what: str, least: float, most: float) -> float:
    text = re.sub(r"[\s'’]", "", unicodedata.normalize("NFKC", with_halves(cell)))
    # No score has three decimals and no rating is below ten, so this can only be thousands.
    text = re.sub(r"^([1-9])[.,]([0-9]{3})(?=$|[.,])", r"\1\2", text) if most >= 1000 else text
    if not re.fullmatch(r"\+?[0-9]{1,9}([.,][0-9]+)?([eE][+-]?[0-9]{1,2})?", text):
        raise Malformed(_("the {0} {1} is not a number.").format(what, quoted(cell)))
    number = float(text.replace(",", "."))
    if not least <= number <= most:
        raise Malformed(
            _("the {0} {1} is not between {2:g} and {3:g}.").format(what, quoted(cell), least, most)
        )
    return number


def read_whole(cell: object, what: str, least: int, most: int) -> int:
    number = read_number(cell, what, least, most)
    if not number.is_integer():
        raise Malformed(_("the {0} {1} is not a whole number.").format(what, quoted(cell)))
    return int(number)


def settle_date_order(
    rows: Iterable[Row], chosen: DateOrder | None, notes: Notes | None = None
) -> DateOrder:
    """One date such as 14/03/2026 settles the whole column. With none, the caller must choose."""
    proofs: dict[DateOrder, int] = {}
    doubt = None
    for number, cells in rows:
        found = NUMERIC_DATE.fullmatch(str(cells.get("date")))
        if found and len(found[1]) <= 2:
            first, second = int(found[1]), int(found[2])
            if (first > 12) != (second > 12):
                proofs.setdefault(
                    DateOrder.DAY_FIRST if first > 12 else DateOrder.MONTH_FIRST, number
                )
            elif first != second and first <= 12:
                doubt = doubt or (number, found[0])
    if len(proofs) > 1:
        day, month = proofs[DateOrder.DAY_FIRST], proofs[DateOrder.MONTH_FIRST]
        raise BadSheet(
            [_("Row {0} puts the day first, but row {1} puts the month first.").format(day, month)]
        )
    if doubt and not proofs and not chosen:
        raise AmbiguousDates(
            _("Row {0}: {1} could have the day or the month first.").format(doubt[0], doubt[1])
        )
    order = chosen or next(iter(proofs), DateOrder.DAY_FIRST)
    if doubt and notes:
        notes.depends_on("date_order")
        is_day = order is DateOrder.DAY_FIRST
        notes.say(_("Dates have the day first.") if is_day else _("Dates have the month first."))
    return order


def read_date(cell: object, order: DateOrder) -> tuple[date, time | None]:
    """The day, and its time if the cell has one other than midnight."""
    with suppress(ValueError, OverflowError):
        moment = _moment(cell, order)
        is_timed = moment.time() != time() or (moment.tzinfo and not isinstance(cell, datetime))
        return moment.date(), moment.timetz() if is_timed else None
    raise Malformed(
        _("the date {0} cannot be read. Write it like 2026-03-14.").format(quoted(cell))
    )


def _moment(cell: object, order: DateOrder) -> datetime:
    if isinstance(cell, date):
        return cell if isinstance(cell, datetime) else datetime.combine(cell, time())
    text = _plain_offset(str(cell))
    if re.fullmatch(r"[0-9]{2}-[0-9]{2}-[0-9]{2}( .*)?", text):
        raise Malformed(
            _("the date {0} could have its year first or last. Give all four digits.").format(
                quoted(cell)
            )
        )
    if re.fullmatch(r"[2-6][0-9]{4}([.,][0-9]+)?", text):
        return SPREADSHEET_EPOCH + timedelta(seconds=round(86400 * float(text.replace(",", "."))))
    if found := NUMERIC_DATE.fullmatch(text):
        year, month, day = map(int, found.groups()[:3])
        if len(found[1]) <= 2:
            century = 0 if len(found[3]) > 2 else 2000 if day < 70 else 1900
            year, day = day + century, year
            month, day = (month, day) if order is DateOrder.DAY_FIRST else (day, month)
        return datetime.combine(date(year, month, day), read_time(found[4]) if found[4] else time())
    if not re.search(r"[^\W\d_]{3}|^[12][0-9]{7}$", text):
        raise ValueError(text)
    one, other = (
        parser.parse(
            text[:60],
            DATE_WORDS,
            default=default,
            dayfirst=text[0].isdigit() and not text.isdigit(),
            tzinfos=_no_zone_names,
        )
        for default in FALLBACKS
    )
    if one != other:
        raise ValueError(text)
    return one


def _plain_offset(text: str) -> str:
    """dateutil reads UTC+2 the POSIX way, as two hours behind."""
    return re.sub(r"(?i)\(?(?:UTC|GMT) ?([+-][0-9:]+)\)?", r"\1", text)


def _no_zone_names(name: str | None, offset: int | None) -> int | None:
    """An abbreviation such as CST names several zones."""
    if name and offset is None:
        raise ValueError(name)
    return offset


def read_time(cell: object) -> time:
    if isinstance(cell, time | datetime):
        return cell if isinstance(cell, time) else cell.time()
    if isinstance(cell, float) and 0 <= cell < 1:
        return (SPREADSHEET_EPOCH + timedelta(seconds=round(86400 * cell))).time()
    text = re.sub(r"^([0-9]{1,2})[.h]([0-9]{2})\b", r"\1:\2", _plain_offset(str(cell)))
    with suppress(ValueError):
        if ":" in text:
            return time.fromisoformat(text)
    with suppress(ValueError, OverflowError):
        if re.match(r"[0-9]{1,2}(:[0-9]{2}| ?[ap]\.?m)", text, re.IGNORECASE):
            return parser.parse(text[:40], default=FALLBACKS[0], tzinfos=_no_zone_names).timetz()
    raise Malformed(_("the time {0} cannot be read. Write it like 19:30.").format(quoted(cell)))

"""Says how a file's accents were read, so that someone who knows the names can check them."""

import codecs
import re
from contextlib import suppress
from itertools import islice

from games.rules.text import decode, encoding_of
from games.rules.words import gettext as _
from games.rules.words import gettext_noop
from games.sheets.notes import Notes

OFFERED = {
    "cp1252": gettext_noop("Western"),
    "cp1250": gettext_noop("Central European"),
    "iso8859-2": gettext_noop("Central European"),
    "mac-roman": gettext_noop("Western, from an old Mac"),
    "cp850": gettext_noop("Western, from DOS"),
    "cp1257": gettext_noop("Baltic"),
    "cp1254": gettext_noop("Turkish"),
    "cp1251": gettext_noop("Cyrillic"),
    "cp1253": gettext_noop("Greek"),
    "cp1255": gettext_noop("Hebrew"),
    "cp1256": gettext_noop("Arabic"),
    "cp932": gettext_noop("Japanese"),
    "gb18030": gettext_noop("Chinese"),
    "cp949": gettext_noop("Korean"),
    "utf-8": gettext_noop("Unicode"),
}
NAMES_SHOWN, LINES_SEARCHED = 12, 200
LONGEST_SHOWN = 40
ACCENTED_TO_LINE_END = re.compile(rb"[\x80-\xff][^\r\n]*")
BETWEEN_CELLS = re.compile(r'[,;\t|"\r\n]| {2}')


def read_as_text(content: bytes, chosen: str, notes: Notes) -> str:
    # DOS ends a file with that character.
    encoding = chosen or encoding_of(content.removesuffix(b"\x1a")).replace("ascii", "utf-8")
    if chosen or not encoding.startswith("utf"):
        notes.depends_on("encoding")
        notes.accented = _accented(content, encoding)
    text = decode(content, encoding)
    notes.encoding = codecs.lookup(encoding).name
    if not notes.encoding.startswith("utf") and (names := notes.accented.get(encoding)):
        said = _("The file is not Unicode, and is read as {0}. Check its accents: {1}.")
        notes.say(said.format(encoding, ", ".join(names)))
    return text.removeprefix("\ufeff").rstrip("\x1a")


def _accented(content: bytes, encoding: str) -> dict[str, list[str]]:
    ends = islice(ACCENTED_TO_LINE_END.finditer(content), LINES_SEARCHED)
    lines = b"\n".join(_last_line(content, each.start()) + each[0] for each in ends)
    found = {}
    for each in (encoding, *OFFERED):
        with suppress(LookupError, UnicodeError):
            cells = BETWEEN_CELLS.split(lines.decode(each))
            names = (cell.strip()[:LONGEST_SHOWN] for cell in cells if not cell.isascii())
            found[each] = list(dict.fromkeys(names))[:NAMES_SHOWN]
    return found


def _last_line(content: bytes, end: int) -> bytes:
    return re.split(rb"[\r\n]", content[max(0, end - LONGEST_SHOWN) : end])[-1]

"""A list of members."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Any, NamedTuple

from games.rules.errors import Malformed, quoted
from games.rules.words import gettext as _
from games.rules.words import gettext_noop
from games.sheets.cells import (
    NO,
    SPREADSHEET_EPOCH,
    YES,
    given,
    is_nobody,
    read_each,
    read_number,
    read_text,
)
from games.sheets.choices import Choices
from games.sheets.files import Cells
from games.sheets.grids import Layout, read_rows, squeeze
from games.sheets.headings import Columns
from games.sheets.notes import Notes, sentences
from games.sheets.problems import Skipped

MAX_MEMBERS = 10_000
SPELLINGS = {
    "name": "name names fullname member members membername player playername nomcomplet joueur",
    "first name": "firstname first givenname givennames forename prenom vorname",
    "last name": "lastname last surname familyname nachname nomdefamille",
    # The whole name, unless there is a first name beside it.
    "nom": "nom",
    "email": "email emailaddress mail emails courriel emailadresse",
    "rating": "rating elo elorating rtg startingrating currentrating",
    "team": "team teamname club equipe mannschaft",
}
COLUMNS = {
    spelling: name for name, spellings in SPELLINGS.items() for spelling in spellings.split()
}
LAYOUT = Layout(
    COLUMNS.get,
    lambda found: bool(found & {"name", "nom", "first name", "last name"}),
    gettext_noop(
        "It needs Name, or First name and Last name. Email, Rating and Team are optional."
    ),
    MAX_MEMBERS,
)


DETAILS = {
    "categories": "categories category categorie kategorie",
    "birth_year": "yearofbirth birthyear born yob dateofbirth birthdate dob anneedenaissance "
    "datedenaissance geburtsjahr geburtsdatum",
    "guardian_email": "guardianemail guardiansemail parentemail parentsemail emailparent",
    "note": "note notes privatenote",
    "is_guest": "guest",
}
DETAIL_COLUMNS = {spelling: name for name, each in DETAILS.items() for spelling in each.split()}
LIKELY = {
    "name": "membre adherent joueuse nomdujoueur nomprenom nometprenom prenomnom prenometnom "
    "participant players joueurs",
    "email": "mailaddress contactemail adresseemail adressemail adressecourriel mel",
    "rating": "clubrating clubelo ladderrating startrating initialrating latestrating ratings "
    "currentelo startingelo eloclub classement classementelo cote",
    "guardian_email": "emaildesparents emailduparent courrielparent courrieldesparents",
    "birth_year": "naissance nele neele",
    "note": "remarque remarques",
    "is_guest": "invite invitee",
}
LIKELY_COLUMNS = {spelling: name for name, each in LIKELY.items() for spelling in each.split()}


def _arrange(columns: Columns, headings: Cells, rows: Sequence[Cells]) -> Columns:
    """Under "Classement" a list may keep places, and not ratings."""

    def holds_places(at: int) -> bool:
        cells = [str(row[at]).strip() for row in rows if at < len(row) and row[at]]
        is_vague = at < len(headings) and squeeze(str(headings[at])[:20]) == "classement"
        return is_vague and not any(re.match(r"[0-9][\s.,]?[0-9]{2}", each) for each in cells)

    return {at: name for at, name in columns.items() if name != "rating" or not holds_places(at)}


REGISTER_LAYOUT = replace(
    LAYOUT,
    column_for=(COLUMNS | DETAIL_COLUMNS | LIKELY_COLUMNS).get,
    fields=(*(each for each in SPELLINGS if each != "nom"), *DETAILS),
    plain=LAYOUT,
    arrange=_arrange,
    adds_to=lambda name, plain: name != "name" or not LAYOUT.is_enough(plain),
)


class MemberRow(NamedTuple):
    row: int
    name: str
    email: str | None
    rating: float | None
    team: str | None


class RegisterRow(NamedTuple):
    """A `MemberRow`, and the rest of what the register keeps."""

    row: int
    name: str
    email: str | None
    rating: float | None
    team: str | None
    categories: Sequence[str] = ()
    birth_year: int | None = None
    guardian_email: str | None = None
    note: str | None = None
    is_guest: bool | None = None


class Register(NamedTuple):
    rows: list[RegisterRow]
    # What was not read, and why: a line for each, which names its row.
    left_out: list[str]


def read_register(
    content: bytes, this_year: int, choices: Choices | None = None, notes: Notes | None = None
) -> Register:
    """Whatever `read_members` reads. No detail can refuse the file: a club's own list may
    keep anything under such headings."""
    readers: dict[str, Callable[[object], Any]] = {
        "categories": _categories,
        "birth_year": lambda cell: _birth_year(cell, this_year),
        "guardian_email": lambda cell: _email(str(cell)),
        "note": str,
        "is_guest": _is_guest,
    }
    left_out: list[str] = []
    own = notes or Notes()

    def read(number: int, cells: Mapping[str, object]) -> RegisterRow:
        details = {}
        for name in {"email", "rating"} & {*own.likely} & cells.keys():
            try:
                _read(number, {"name": "Any", name: cells[name]})
            except Malformed as problem:
                left_out.append(_("Row {0}: {1}").format(number, problem))
                cells = {key: cell for key, cell in cells.items() if key != name}
        for name, reader in readers.items():
            try:
                if (cell := given(cells.get(name))) is not None:
                    details[name] = reader(cell)
            except Malformed as problem:
                left_out.append(_("Row {0}: {1}").format(number, problem))
        return RegisterRow(*_read(number, cells), **details)

    rows = read_rows(content, REGISTER_LAYOUT, choices, own)
    nameless = {number for number, cells in rows if cells.keys() <= readers.keys()}
    if nameless:
        own.skip(_("there is no name."), *sorted(nameless))
    found = read_each((row for row in rows if row[0] not in nameless), read, own)
    unheard = [] if notes else [*sentences(own.skipped), *sentences(own.readings)]
    return Register(found, left_out + unheard)


def read_members(content: bytes) -> list[MemberRow]:
    return read_each(read_rows(content, LAYOUT), _read)


def _read(number: int, cells: Mapping[str, object]) -> MemberRow:
    email, rating, team = (given(cells.get(name)) for name in ("email", "rating", "team"))
    # A rating of 0 is how many lists say that there is none.
    is_rated = rating is not None and not re.fullmatch(r"0([.,]0*)?", str(rating))
    value = read_number(rating, _("rating"), 100, 4000) if is_rated else None
    return MemberRow(
        number,
        read_name(cells),
        _email(str(email)) if email else None,
        int(value) if value and value.is_integer() else value,
        read_text(team, _("team"), 40) if team is not None else None,
    )


def read_name(cells: Mapping[str, object]) -> str:
    """From one column, or from two."""
    whole, first, last = (str(cells.get(key, "")) for key in ("name", "first name", "last name"))
    whole = whole or str(cells.get("nom", ""))
    if first and last:
        name = f"{first} {last}"
    elif first and not whole.startswith(first):
        name = f"{first} {whole}"
    elif last and not whole.endswith(last):
        name = f"{whole} {last}"
    else:
        name = whole
    if not name.strip():
        raise Malformed(_("there is no name."))
    if squeeze(name) in ("total", "totals", "sum", "average", "grandtotal"):
        raise Malformed(
            _("{0} looks like a summary, not a member. Delete the row.").format(
                quoted(name.strip())
            )
        )
    if is_nobody(name := name.strip()):
        raise Skipped(_("{0} is not a player.").format(quoted(name)))
    return read_text(name, _("name"))


def _email(text: str) -> str:
    found = re.fullmatch(r"(?:mailto:|[^<>]*<)?([^\s@<>,;]+@[^\s@<>,;]+\.[^\s@<>,;]+)>?", text)
    if not found or len(found[1]) > 254 or not found[1].isprintable():
        raise Malformed(_("{0} is not an email address.").format(quoted(text)))
    return found[1].lower()


def _categories(cell: object) -> list[str]:
    names = re.split(r"[;,]", cell) if isinstance(cell, str) else [cell]
    return [read_text(each, _("category"), 40).strip() for each in names if str(each).strip()]


def _birth_year(cell: object, this_year: int) -> int:
    """Of a whole date only the year is kept, so the order of its day and month cannot matter."""
    text = str(cell.year) if isinstance(cell, date) else str(cell)
    if re.fullmatch(r"[1-6][0-9]{4}(\.0)?", text):
        text = str((SPREADSHEET_EPOCH + timedelta(days=float(text))).year)
    years = re.findall(r"(?<![0-9])[0-9]{4}(?![0-9])", text)
    if len(years) != 1 or not 1900 <= int(years[0]) <= this_year:
        text = _("{0} holds no year of birth. Write it with four digits, from 1900 to {1}.")
        raise Malformed(text.format(quoted(cell), this_year))
    return int(years[0])


def _is_guest(cell: object) -> bool:
    if (word := str(cell).casefold().removesuffix(".0")) not in YES + NO:
        raise Malformed(_("a guest is marked with yes or no, not {0}.").format(quoted(cell)))
    return word in YES

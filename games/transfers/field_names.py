"""What a column can be chosen as, in the reader's language."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

NAMES = {
    "": _("Not used"),
    "name": _("Name"),
    "nom": _("Name"),
    "first name": _("First name"),
    "last name": _("Last name"),
    "email": _("Email"),
    "rating": _("Rating"),
    "team": _("Team"),
    "categories": _("Categories"),
    "birth_year": _("Year of birth"),
    "guardian_email": _("Guardian’s email"),
    "note": _("Private note"),
    "is_guest": _("Guest"),
    "date": _("Date"),
    "time": pgettext_lazy("of day", "Time"),
    "game": _("Game"),
    "variant": _("Variant"),
    "player": _("Player"),
    "username": _("Username"),
    "score": _("Score"),
    "rank": _("Rank"),
    "win": _("Won, yes or no"),
    "result": _("Result, such as 2-0"),
    "winner": _("Winner"),
    "loser": _("Loser"),
    "winner score": _("Winner’s score"),
    "loser score": _("Loser’s score"),
    "draw": _("Drawn, yes or no"),
    "place": _("Who took place"),
    "players": _("All the players"),
    "opponent": _("Opponent"),
    "opponent score": _("Opponent’s score"),
    "match": _("Match"),
    "round": _("Round"),
    "table": _("Table"),
    "quantity": _("Number of plays"),
    "incomplete": _("Incomplete, yes or no"),
    "event": _("Event"),
    "points": _("Points"),
    "crosstable": _("Crosstable"),
}


def field_name(field: str) -> str:
    kind, _space, seat = field.rpartition(" ")
    if kind == "win":
        return _("Player %(seat)s won, yes or no") % {"seat": seat}
    return f"{NAMES[kind]} {seat}" if seat.isdigit() else str(NAMES[field])

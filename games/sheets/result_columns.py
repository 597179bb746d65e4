"""The headings of a list of results, in each of the shapes that clubs keep one in."""

import re
from collections import Counter
from collections.abc import Sequence

from games.rules.words import gettext_noop
from games.sheets.files import Cells
from games.sheets.headings import Columns, Layout

MAX_RESULTS = 250_000
SEATS = range(1, 5)
SPELLINGS = {
    "date": "date day played playedon playedat dateplayed datetime datum",
    "time": "time timeplayed",
    "game": "game gamename jeu spiel",
    "variant": "variant variation",
}
COLUMNS = {
    spelling: name for name, spellings in SPELLINGS.items() for spelling in spellings.split()
}
PER_SEAT = {
    "player": "player|name|p",
    "score": "score|points|legs|result|s",
    "rank": "rank|place|position",
}
LIKELY = {
    "date": "playdate gamedate matchdate dateofplay timestamp jour joueele jouele datedelapartie",
    "time": "heure starttime",
    "game": "gametitle boardgame nomdujeu",
    "variant": "variante",
    "player 1": "white whiteplayer whitename blanc blancs home homeplayer domicile challenger "
    "shepherds bergers firstplayer playerone",
    "player 2": "black blackplayer blackname noir noirs away awayplayer exterieur challenged "
    "defender wolf loup secondplayer playertwo",
    "score 1": "whitescore whitepoints scorewhite scoreblancs homescore homepoints",
    "score 2": "blackscore blackpoints scoreblack scorenoirs awayscore awaypoints",
    "result": "result results resultat outcome finalscore scores res",
    "winner": "winner winners winnername wonby winningplayer gagnant gagnante gagnants vainqueur",
    "loser": "loser losers losername looser losingplayer perdant perdante vaincu",
    "winner score": "winnerscore winnersscore winningscore winnerpoints scoregagnant "
    "scoredugagnant scorevainqueur",
    "loser score": "loserscore losersscore losingscore loserpoints scoreperdant scoreduperdant",
    "draw": "draw drawn tie tied nul nulle matchnul egalite",
    "players": "players joueurs participants",
    "player": "player playername name member joueur joueuse nom membre",
    "opponent": "opponent against versus vs adversaire contre",
    "score": "score points pts legs legswon manches sheep moutons playerscore",
    "opponent score": "opponentscore opponentsscore scoreadversaire",
    "rank": "rank place position pos placing finish rang classement",
    "win": "win won iswinner victoire gagne",
    "match": "match matchid matchno matchnumber playid play gameid gameno gamenumber id partie",
    "table": "table tableno board echiquier",
    "round": "round rd ronde tour",
    "quantity": "quantity",
    "incomplete": "incomplete",
    "place 1": "1st first 1stplace firstplace 1er premier",
    "place 2": "2nd second 2ndplace secondplace runnerup 2e 2eme deuxieme",
    "place 3": "3rd third 3rdplace thirdplace 3e 3eme troisieme",
    "place 4": "4th fourth 4thplace fourthplace 4e 4eme quatrieme",
}
LIKELY_COLUMNS = {spelling: name for name, each in LIKELY.items() for spelling in each.split()}
LIKELY_PER_SEAT = {
    "player": "joueur|joueuse|nom|j|playername",
    "score": "pts|manches|resultat|sheep|moutons|legswon|score|points|legs",
    "rank": "rang|pos|classement|rank|place",
    "win": "win|won|winner|victoire|gagnant|gagne",
    "username": "username",
}
SEAT_PREFIX = "(?:player|p|joueur|j)"
LETTERS = str.maketrans("abcd", "1234")
ABOUT_THE_MATCH = {*SPELLINGS, "quantity", "incomplete"}
OF_ONE_PLAYER = ("score", "rank", "win")
GROUPS = ("match", "round", "table")
FIELDS = (
    *SPELLINGS,
    *(f"{kind} {seat}" for seat in SEATS for kind in ("player", *OF_ONE_PLAYER)),
    *("result", "winner", "loser", "winner score", "loser score", "draw"),
    *(f"place {seat}" for seat in SEATS),
    *("players", "player", *OF_ONE_PLAYER, "opponent", "opponent score", *GROUPS),
    *("quantity", "incomplete"),
)


def _plain_column(heading: str) -> str | None:
    for name, words in PER_SEAT.items():
        found = re.fullmatch(rf"(?:{words})([1-9a-d])|(?:player|p)([1-9a-d])(?:{words})", heading)
        if found and len(heading) > 1 + (not heading[-1].isdigit()):
            return f"{name} {(found[1] or found[2]).translate(LETTERS)}"
    return COLUMNS.get(heading)


def _any_column(heading: str) -> str | None:
    if name := _plain_column(heading) or LIKELY_COLUMNS.get(heading):
        return name
    for name, words in LIKELY_PER_SEAT.items():
        before, after = rf"(?:{words}){SEAT_PREFIX}?([1-9a-d])", rf"{SEAT_PREFIX}([1-9a-d])"
        found = re.fullmatch(rf"{before}|{after}(?:{words})", heading)
        if found and len(heading) > 1 + (not heading[-1].isdigit()):
            return f"{name} {(found[1] or found[2]).translate(LETTERS)}"
    return None


def _arrange(columns: Columns, _headings: Cells, _rows: Sequence[Cells]) -> Columns:
    """One shape's fields, and none of the others'."""
    columns = _numbered(columns)
    found = set(columns.values())
    whole = {"result", "winner", "draw"}
    if {"player 1", "player 2"} <= found:
        used = whole | {e for e in found if e[-1].isdigit() and not e.startswith("place")}
        used -= {"draw"} if "score 1" in found else set()
    elif {"place 1", "place 2"} <= found or {"winner", "place 2"} <= found:
        columns = _renamed(columns, {"winner": "place 1"} if "place 1" not in found else {})
        used = {f"{kind} {seat}" for seat in SEATS for kind in ("place", "score")}
    elif {"winner", "loser"} <= found:
        used = whole | {"loser", "winner score", "loser score"}
        if "winner score" not in found:
            columns = _renamed(columns, {"score 1": "winner score", "score 2": "loser score"})
    elif {"player", "opponent"} <= found:
        used = whole | {"player", "opponent", "win"}
        used |= {"score", "opponent score"} if "opponent score" in found else set()
    elif "players" in found:
        used = whole | {"players"}
    elif "player" in found:
        used = {"player", *OF_ONE_PLAYER, *GROUPS, "result", "winner"}
    else:
        return columns
    is_one_cell = list(columns.values()).count("score") == 1
    if is_one_cell and "score" not in used and not found & {"score 1", "winner score"}:
        columns = _renamed(columns, {"result": "winner"} if {"score", "result"} <= found else {})
        columns = _renamed(columns, {"score": "result"})
    return {at: name for at, name in columns.items() if name in used | ABOUT_THE_MATCH}


def _numbered(columns: Columns) -> Columns:
    """As in "Player, Score, Player, Score", where a heading stands once for each seat."""
    times, seen = Counter(columns.values()), Counter[str]()
    numbered = {}
    for at, name in columns.items():
        seen[name] += 1
        is_repeated = name in ("player", *OF_ONE_PLAYER) and 1 < times[name] <= len(SEATS)
        has_seats = times["player"] > 1 or times["player 2"] or times["loser"] or times["place 2"]
        # Beside a result, they are the players' points so far.
        is_repeated &= not (name == "score" and times["result"])
        numbered[at] = f"{name} {seen[name]}" if is_repeated and has_seats else name
    return numbered


def _renamed(columns: Columns, names: dict[str, str]) -> Columns:
    taken = set(columns.values())
    return {at: e if names.get(e) in taken else names.get(e, e) for at, e in columns.items()}


def _adds_to(name: str, plain: set[str]) -> bool:
    """A list that is whole as it stands can only be told who won, and what not to count."""
    is_whole = LAYOUT.is_enough(plain) and bool(plain & {"score 1", "rank 1"})
    return not is_whole or name.startswith(("result", "win", "username", "quantity", "incomplete"))


def _is_enough(found: set[str]) -> bool:
    if {"winner", "loser"} <= found or {"place 1", "place 2"} <= found:
        return True
    if "player" in found and "opponent" not in found:
        # Otherwise it is a table of standings.
        return bool(found & {"date", *GROUPS} and found & {*OF_ONE_PLAYER, "result", "winner"})
    has_players = {"player 1", "player 2"} <= found or {"player", "opponent"} <= found
    outcomes = {"result", "winner", "win", "opponent score", "score 1", "rank 1", "win 1"}
    return (has_players or "players" in found) and bool(found & outcomes)


LAYOUT = Layout(
    _plain_column,
    lambda found: found >= {"date", "game", "player 1", "player 2"},
    gettext_noop(
        "It needs Date, Game, Player 1, Score 1, Player 2 and Score 2, and may go on to Player 4."
    ),
    MAX_RESULTS,
)
ANY_SHAPE = Layout(
    _any_column,
    _is_enough,
    gettext_noop(
        "It needs the players and how they did: Winner and Loser, say, or Player 1 and Player 2 "
        "with their scores or a Result."
    ),
    MAX_RESULTS,
    FIELDS,
    LAYOUT,
    _arrange,
    _adds_to,
)

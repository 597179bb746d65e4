"""What the rules tell everyone, as a code and parameters beside its English.

Move lists are stored in English, so each text is looked up in a table of all that can be said.
"""

from collections.abc import Iterator
from functools import cache

from games.rules.contract import Json

# Above any bonus, any number of tiles drawn at once, and any seat.
MOST = 20
PLAIN = {
    "shepherds": "Shepherds",
    "wolf": "Wolf",
    "wolf-trapped": "The wolf is trapped",
    "wolf-in-fold": "The wolf reached the fold",
    "shepherds-stuck": "The shepherds have no move left",
    "shepherds-resigned": "The shepherds resigned",
    "shepherds-flagged": "The shepherds ran out of time",
    "wolf-resigned": "The wolf resigned",
    "wolf-flagged": "The wolf ran out of time",
    "adjudicated": "An organiser adjudicated the game",
    "others-left": "Everyone else resigned or ran out of time",
    "no-tile-fits": "Nobody could lay a tile",
    "all-stopped": "Everyone has stopped",
    "given-up": "Given up, so there is no score",
    "rounds-played": "All three rounds are played",
    "flag": "out of time",
    "stop": "stops",
}
DEEDS = {
    "lay": "lays a tile",
    "loose-wolf": "lets a wolf loose",
    "hunter": "posts a hunter",
    "kill": "shoots a wolf",
    "pass": "passes",
    "round": "begins the next round",
    "resign": "resigns",
    "time": "is out of time",
    **{
        f"reveal-{each}": f"reveals the {each} sheep" for each in ("black", "blue", "red", "yellow")
    },
}


def coded(text: str) -> dict[str, Json]:
    """A move in notation is the same in every language.

    >>> coded("lays a tile, draws 2"), coded("c1-d2")
    ({'code': 'lay', 'params': {'draws': 2}}, {'code': 'notation', 'params': {'move': 'c1-d2'}})
    """
    return _table().get(text) or {"code": "notation", "params": {"move": text}}


@cache
def _table() -> dict[str, dict[str, Json]]:
    return {text: {"code": code, "params": params} for text, code, params in _everything()}


def _everything() -> Iterator[tuple[str, str, dict[str, int]]]:
    yield from ((text, code, {}) for code, text in (PLAIN | DEEDS).items())
    for n in range(1, MOST):
        yield f"Seat {n}", "seat", {"seat": n}
        yield f"stops, for a bonus of {n}", "stop-for-bonus", {"bonus": n}
        yield from ((f"{text}, draws {n}", code, {"draws": n}) for code, text in DEEDS.items())

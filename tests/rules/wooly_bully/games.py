"""Small Wooly Bully positions, written out by hand."""

from dataclasses import replace

from games.rules.contract import Action, Exit, Setup
from games.rules.wooly_bully import WoolyBully
from games.rules.wooly_bully.contest import Contest
from games.rules.wooly_bully.table import Table

RULES = WoolyBully()
# Fits nowhere on the tables that these tests use.
DUD = "yyyy/yyyy"


def table(*rows):
    """Rows run from north to south, and the first cell of the first is (0, 0)."""
    cells = (((x, -y), face) for y, row in enumerate(rows) for x, face in enumerate(row.split()))
    return Table({cell: face for cell, face in cells if face != "."})


def game(rows, *hands, bag=8, variant="standard", options=()):
    """Seats are red, blue, black and yellow. Each hand is its tiles with spaces between."""
    tiles, held = [], []
    for hand in hands:
        held.append(tuple(range(len(tiles) + 1, len(tiles) + 1 + len(hand.split()))))
        tiles += hand.split()
    deal = {"colours": "rbky"[: len(hands)], "bag": tiles + [DUD] * bag}
    start = Contest.start(Setup(variant, len(hands), options, deal))
    return replace(start, table=table(*rows.split("/")), hands=tuple(held), drawn=len(tiles))


def lay(state, seat, face, x, y, tile=None):
    hand = state.hands[seat - 1] if isinstance(state, Contest) else state.hand
    tile = tile or next(
        each for each in hand if any(face in half * 2 for half in state.bag[each - 1].split("/"))
    )
    return RULES.apply(state, Action(seat, {"do": "lay", "tile": tile, "face": face, "at": [x, y]}))


def reveal(state, seat, x, y):
    return RULES.apply(state, Action(seat, {"do": "reveal", "at": [x, y]}))


def then(state, *steps):
    """Steps such as "1 pass", "2 stop" and "3 resign"."""
    for step in steps:
        seat, do = step.split()
        action = (
            Action(int(seat), exit=Exit(do)) if do in list(Exit) else Action(int(seat), {"do": do})
        )
        state = RULES.apply(state, action)
    return state


def results(state):
    return [(seat.rank, seat.score) for seat in RULES.outcome(state).seats]

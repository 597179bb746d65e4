"""What each seat may see. Everything is listed here, so nothing can leak by being left in."""

from collections.abc import Sequence
from itertools import islice

from games.rules.contract import Json
from games.rules.wooly_bully.contest import BEGINNERS, PARTNERS, Contest
from games.rules.wooly_bully.lone_wolf import ROUNDS, LoneWolf
from games.rules.wooly_bully.scoring import outcome, tally, team_of
from games.rules.wooly_bully.survey import Region
from games.rules.wooly_bully.table import Table
from games.rules.wooly_bully.tiles import SPECIAL_FACES


def contest_views(game: Contest, viewers: Sequence[int | None]) -> list[Json]:
    table = game.table
    specials = () if game.setup.variant == BEGINNERS else SPECIAL_FACES
    public = _common(game, wolves_threaten=True) | {
        "open": [[x, y, needs] for (x, y), needs in table.open_cells.items()],
        "special": {face: list(map(list, table.places_for_special(face))) for face in specials},
        "shepherds": [list(cell) for _seat, cell in game.revealed],
        "free_turn": bool(game.free_turns),
        "bonus": game.next_bonus,
        "scores": None if game.turn else _scores(game),
    }
    return [
        public | {"seats": _seats(game, viewer), "own": viewer and _own(game, viewer)}
        for viewer in viewers
    ]


def lone_wolf_views(game: LoneWolf, viewers: Sequence[int | None]) -> list[Json]:
    table = game.table
    inside = {cell: needs for cell, needs in table.open_cells.items() if game.is_in_square(cell)}
    public = _common(game, wolves_threaten=False) | {
        "open": [[x, y, needs] for (x, y), needs in inside.items()],
        "special": {
            face: [list(cell) for cell in table.places_for(face) if cell in inside]
            for face in SPECIAL_FACES
        },
        "shepherds": [],
        "seats": [{"colour": None, "tiles": len(game.hand), "bonus": None, "left": None}],
        "solo": {
            "round": len(game.earlier_rounds) + 1,
            "of": ROUNDS,
            "scores": [score._asdict() for score in game.rounds],
        },
    }
    own = {
        "hand": _hand(game.hand, game.bag),
        "may_act": game.turn is not None,
        "may_pass": game.turn is not None and not game.lays,
        "may_reveal": False,
        "may_stop": False,
    }
    return [public | {"own": viewer and own} for viewer in viewers]


def _common(game: Contest | LoneWolf, wolves_threaten: bool) -> dict[str, Json]:
    table = game.table
    threats = table.wolves_at if wolves_threaten else {}
    wolves = {field: list(map(list, cells)) for field, cells in threats.items()}
    index = {field: number for number, field in enumerate(table.fields)}
    field_at = map(index.get, table.region_at.values())
    return {
        # With the field that each quarter belongs to, as an index into "fields".
        "tiles": [[x, y, face, list(islice(field_at, 4))] for (x, y), face in table.faces.items()],
        "fields": [
            [field.kind, field.size, field.open_edges, wolves.get(field, [])]
            for field in table.fields
        ],
        "bag": len(game.bag) - game.drawn,
        "turn": game.turn,
        "last": game.last and game.last.dump(),
    }


def _seats(game: Contest, viewer: int | None) -> list[Json]:
    known = {*dict(game.revealed), *(team_of(game, viewer) if viewer else ())}
    all_known = game.turn is None or game.setup.variant == BEGINNERS
    bonuses, exits = dict(game.stopped), dict(game.left)
    return [
        {
            "colour": game.colour(seat) if all_known or seat in known else None,
            "tiles": len(game.hands[seat - 1]),
            "team": "BA"[seat % 2] if game.setup.variant == PARTNERS else None,
            "bonus": bonuses.get(seat),
            "left": exits[seat].value if seat in exits else None,
        }
        for seat in game.seats
    ]


def _own(game: Contest, seat: int) -> Json:
    return {
        "hand": _hand(game.hands[seat - 1], game.bag),
        "may_act": game.may_act(seat),
        "may_pass": game.may_pass(seat),
        "may_reveal": game.may_reveal(seat),
        "may_stop": seat == game.turn,
    }


def _hand(hand: Sequence[int], bag: Sequence[str]) -> list[Json]:
    return [{"tile": tile, "faces": bag[tile - 1].split("/")} for tile in hand]


def _scores(game: Contest) -> list[Json]:
    scores = []
    for seat, result in zip(game.seats, outcome(game).seats, strict=True):
        counted = tally(game, seat)
        scores.append(
            {
                "rank": result.rank,
                "total": result.score,
                "sheep": counted.sheep,
                "bonus": counted.bonus,
                "field": _index(game.table, counted.field),
                "lost_to_wolf": _index(game.table, counted.lost_to_wolf),
            }
        )
    return scores


def _index(table: Table, field: Region | None) -> int | None:
    return table.fields.index(field) if field else None

"""The plain player that the tile set is measured with, which stays fixed as the bots improve."""

from random import Random

from games.rules.contract import Action, Setup
from games.rules.wooly_bully.contest import Contest
from games.rules.wooly_bully.moves import LAY, PASS, REVEAL, STOP, Move
from games.rules.wooly_bully.scoring import best_field
from games.rules.wooly_bully.survey import Cell, Region, beside
from games.rules.wooly_bully.table import Table
from games.rules.wooly_bully.tiles import COLOURS, SPECIAL_FACES

# How much of a field's worth is left for each edge still open, while the bag lasts and after.
HOPE, LAST_HOPE = 0.9, 0.6
WORTH_OF_A_DRAW = 0.3
WORTH_OF_SECRECY = 1.5
# It stops for a bonus with a field this large, or once the bag is empty and it cannot improve.
ENOUGH_SHEEP = 10


def play_game(setup: Setup, chance: Random) -> list[Contest]:
    """Every state of a game in which all seats play this way."""
    states = [Contest.start(setup)]
    while seat := states[-1].turn:
        move = choose(states[-1], seat, chance)
        states.append(states[-1].apply(Action(seat, move.written())))
    return states


def choose(game: Contest, seat: int, chance: Random) -> Move:
    table, colour, moves = game.table, game.colour(seat), game.legal_moves(seat)
    chance.shuffle(moves)
    has_bag = game.drawn < len(game.bag)
    for move in moves:
        if move.face in SPECIAL_FACES and not has_bag:
            after = table.with_face(move.at, move.face)
            if _lead(after, colour) > _lead(table, colour):
                return move

    hope = HOPE if has_bag else LAST_HOPE
    own = [each for each in table.fields if each.kind == colour and each not in table.wolves_at]
    worths = {field: _worth(field.size, field.open_edges, hope) for field in own}

    def gain(move: Move) -> float:
        face = colour * 4 if move.do == REVEAL else move.face
        cost = WORTH_OF_SECRECY if move.do == REVEAL and has_bag else 0
        draws = WORTH_OF_A_DRAW * table.neighbours(move.at) if has_bag else 0
        return _best_after(table, move.at, face, colour, worths, hope) + draws - cost

    lays = [move for move in moves if move.do in (LAY, REVEAL) and move.face not in SPECIAL_FACES]
    best = max(lays, key=gain, default=None)
    sheep = _sheep(table, colour)
    is_stuck = not has_bag and (best is None or gain(best) <= sheep)
    if is_stuck or (game.next_bonus and sheep >= ENOUGH_SHEEP):
        return Move(STOP)
    return best or Move(PASS)


def _worth(size: int, open_edges: int, hope: float) -> float:
    return size * hope**open_edges


def _sheep(table: Table, colour: str) -> int:
    field = best_field(table, colour)
    return field.size if field else 0


def _lead(table: Table, colour: str) -> float:
    others = sum(_sheep(table, other) for other in COLOURS if other != colour)
    return _sheep(table, colour) - others / 3


def _best_after(
    table: Table, cell: Cell, face: str, colour: str, worths: dict[Region, float], hope: float
) -> float:
    """The worth of the best field after a placement, taking the face's own sheep as one flock."""
    across = [
        table.region_at.get((beside(cell, side), (side + 2) % 4))
        for side in range(4)
        if face[side] == colour
    ]
    joined = {field for field in across if field}
    size = len(across) + sum(field.size for field in joined)
    open_edges = sum(field.open_edges for field in joined) + 2 * across.count(None) - len(across)
    grown = _worth(size, open_edges, hope) if joined <= worths.keys() else 0
    return max([grown, *(worth for field, worth in worths.items() if field not in joined)])

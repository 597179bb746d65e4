"""When to use a wolf, a hunter or the reveal, none of which has to wait for a turn."""

from random import Random

from games.bots.wooly_bully.outlook import Outlook
from games.rules.wooly_bully.contest import BEGINNERS, Contest
from games.rules.wooly_bully.moves import LAY, REVEAL, Move
from games.rules.wooly_bully.scoring import best_field, team_of
from games.rules.wooly_bully.table import Table
from games.rules.wooly_bully.tiles import COLOURS, HUNTER, SPECIAL_FACES, WOLF

# A field that is worth giving one's colour away to close.
PRIZE = 10


def sheep(table: Table, colour: str) -> int:
    field = best_field(table, colour)
    return field.size if field else 0


def safety_for(game: Contest, seat: int) -> tuple[float, ...]:
    """What is left of a field that is safe, that a wolf could reach, and that one has reached."""
    if game.setup.variant == BEGINNERS:
        return 1, 1, 0
    held = [game.bag[tile - 1] for tile in game.hands[seat - 1]]
    has_hunter = any(tile.startswith(HUNTER) for tile in held)
    exposed = 1 if len(game.still_in) == 1 else 0.9 if has_hunter else 0.7
    return 1, exposed, 0.8 if has_hunter else 0.1


def face_of(game: Contest, seat: int, move: Move) -> str:
    return game.colour(seat) * 4 if move.do == REVEAL else move.face


def ordinary_lays(game: Contest, seat: int, chance: Random) -> list[Move]:
    """With the reveals, in random order."""
    lays = (move for move in game.legal_moves(seat) if move.do in (LAY, REVEAL))
    moves = [move for move in lays if move.face not in SPECIAL_FACES]
    chance.shuffle(moves)
    return moves


def special_lays(game: Contest, seat: int, face: str) -> list[Move]:
    """With whichever tile has the back that matters least."""
    tiles = [each for each in game.hands[seat - 1] if game.bag[each - 1].startswith(face)]
    if not tiles or game.setup.variant == BEGINNERS:
        return []
    tile = min(tiles, key=lambda each: game.bag[each - 1].endswith(game.colour(seat)))
    return [Move(LAY, cell, tile, face) for cell in game.table.places_for_special(face)]


def suspicions(game: Contest, seat: int) -> dict[str, float]:
    """For each colour, the chance that a rival has it. A colour that is doing well is suspect."""
    team = team_of(game, seat)
    known = set(game.seats) if game.setup.variant == BEGINNERS else {*team, *dict(game.revealed)}
    sure = {game.colour(each): float(each not in team) for each in known}
    weights = {
        colour: max((each.size for each in game.table.fields if each.kind == colour), default=1)
        ** 2
        for colour in COLOURS
        if colour not in sure
    }
    hidden = game.setup.seats - len(known)
    if hidden == len(weights):
        return sure | dict.fromkeys(weights, 1.0)
    return sure | {c: min(1, hidden * each / sum(weights.values())) for c, each in weights.items()}


def pounce(game: Contest, seat: int, is_last_chance: bool = False) -> Move | None:
    """A wolf or a hunter that changes the scores in this seat's favour."""
    moves = [move for face in SPECIAL_FACES for move in special_lays(game, seat, face)]
    # A wolf is best kept until its victim has stopped, and can no longer send a hunter.
    if not (is_last_chance or game.stopped):
        moves = [move for move in moves if move.face == HUNTER]
    moves = [m for m in moves if m.face == WOLF or game.table.faces.get(m.at) == WOLF]
    if not moves:
        return None
    rivals = suspicions(game, seat)
    friends = [game.colour(each) for each in team_of(game, seat)]

    def lead(table: Table) -> float:
        theirs = [chance * sheep(table, colour) for colour, chance in rivals.items()]
        return sum(sheep(table, colour) for colour in friends) - (max(theirs) + sum(theirs)) / 2

    gains = {move: lead(game.table.with_face(move.at, move.face)) for move in moves}
    best = max(gains, key=lambda move: gains[move])
    return best if gains[best] >= lead(game.table) + 1 else None


def closing_reveal(game: Contest, seat: int) -> Move | None:
    colour, table = game.colour(seat), game.table
    cells = table.places_for(colour * 4) if game.may_reveal(seat) else []
    enough = max(PRIZE, sheep(table, colour) + 1)
    closing = (cell for cell in cells if table.neighbours(cell) == 4)
    cell = next(
        (c for c in closing if sheep(table.with_face(c, colour * 4), colour) >= enough), None
    )
    return None if cell is None else Move(REVEAL, cell)


def safe_sheep(table: Table, colour: str) -> float:
    """The best enclosed field, halved if a wolf could still get at it."""
    return Outlook.of(table, colour, (1, 0.5, 0)).secured


def guard(game: Contest, seat: int) -> Move | None:
    """Before stopping: a hunter that makes the best field safer."""
    colour, table = game.colour(seat), game.table
    moves = special_lays(game, seat, HUNTER) if len(game.still_in) > 1 else []
    kept = {move: safe_sheep(table.with_face(move.at, move.face), colour) for move in moves}
    best = max(kept, key=lambda move: kept[move], default=None)
    return best if best and kept[best] > safe_sheep(table, colour) else None

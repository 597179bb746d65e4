"""Takes whatever most improves its best field at once, with no thought for the others."""

from collections.abc import Sequence
from random import Random

from games.bots.wooly_bully.outlook import Outlook
from games.bots.wooly_bully.reflexes import face_of, ordinary_lays, safety_for
from games.rules.wooly_bully.contest import Contest
from games.rules.wooly_bully.moves import REVEAL, STOP, Move

WORTH_OF_A_DRAW, WORTH_OF_SECRECY = 0.3, 1.5
# It stops for a bonus with a safe field this large, or once the bag is empty and it cannot improve.
ENOUGH_SHEEP = 10


def choose(worlds: Sequence[Contest], seat: int, chance: Random) -> Move:
    game = worlds[0]
    own = Outlook.of(game.table, game.colour(seat), safety_for(game, seat))
    has_bag = game.drawn < len(game.bag)

    def worth(move: Move) -> float:
        now = own.after(move.at, face_of(game, seat, move)).worth()
        draws = WORTH_OF_A_DRAW * game.table.neighbours(move.at)
        return now + has_bag * (draws - WORTH_OF_SECRECY * (move.do == REVEAL))

    best = max(ordinary_lays(game, seat, chance), key=worth, default=None)
    if best is None or (game.next_bonus and own.secured >= ENOUGH_SHEEP):
        return Move(STOP)
    return best if has_bag or worth(best) > own.secured else Move(STOP)

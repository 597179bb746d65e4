from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from games.bots.contract import Sight
from games.bots.wooly_bully import greedy, lookahead
from games.bots.wooly_bully.imagining import imagine
from games.bots.wooly_bully.reflexes import closing_reveal, guard, pounce
from games.rules.contract import Json
from games.rules.wooly_bully.contest import Contest
from games.rules.wooly_bully.moves import LAY, PASS, STOP, Move
from games.rules.wooly_bully.tiles import SPECIAL_FACES


@dataclass(frozen=True)
class Player:
    """All share their reflexes, and differ in what they do with a turn."""

    take_turn: Callable[[Sequence[Contest], int, Random], Move]
    samples: int = 1

    def __call__(self, sight: Sight, chance: Random) -> Json | None:
        if not sight.view["own"]["may_act"]:
            return None
        game, seat = imagine(sight, chance), sight.seat
        move = pounce(game, seat) or closing_reveal(game, seat)
        if move is None and game.turn == seat:
            worlds = [game, *(imagine(sight, chance) for _ in range(self.samples - 1))]
            move = self.take_turn(worlds, seat, chance)
            if move.do == STOP or (move.do == PASS and not game.free_turns):
                move = pounce(game, seat, is_last_chance=True) or guard(game, seat) or move
        return move and move.written()


def _at_random(worlds: Sequence[Contest], seat: int, chance: Random) -> Move:
    moves = worlds[0].legal_moves(seat)
    lays = [move for move in moves if move.do == LAY and move.face not in SPECIAL_FACES]
    return chance.choice(lays) if lays else Move(STOP)


RANDOM = Player(_at_random)
GREEDY = Player(greedy.choose)
LOOKAHEAD = Player(lookahead.choose, lookahead.SAMPLES)

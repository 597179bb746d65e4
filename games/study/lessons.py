"""A short lesson for each game: positions to make one move in, judged by the real rules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.rules.contract import STANDARD, Setup
from games.rules.shepherds_and_wolf import ShepherdsAndWolf
from games.rules.shepherds_and_wolf.board import FOLD, SHEPHERDS, WOLF
from games.rules.shepherds_and_wolf.game import State
from games.rules.wooly_bully import WoolyBully
from games.rules.wooly_bully.contest import Contest
from games.rules.wooly_bully.scoring import best_field
from games.rules.wooly_bully.survey import Cell
from games.rules.wooly_bully.table import Table
from games.rules.wooly_bully.tiles import tile_set
from games.study.analysis import position_from


@dataclass(frozen=True)
class Step:
    title: Promise
    task: Promise
    state: Any
    seat: int
    # Of the state after the learner's move.
    is_done: Callable[[Any], bool]
    moral: Promise


def _chase(text: str) -> State:
    return State(position_from(text, STANDARD))


def _table(faces: dict[Cell, str], *hand: str, in_turn: int = 1) -> Contest:
    setup = Setup(STANDARD, 2, deal={"colours": "rb", "bag": [*hand, *tile_set()[:24]]})
    hands = (tuple(range(1, len(hand) + 1)), tuple(range(len(hand) + 1, len(hand) + 5)))
    return Contest(setup, Table({(0, 0): "VVVV"} | faces), hands, len(hand) + 4, in_turn)


def _did(deed: str) -> Callable[[Contest], bool]:
    return lambda after: after.last is not None and after.last.did == deed


ALMOST_CLOSED = {(0, 1): "rrVV", (1, 1): "rbbr", (0, 2): "brrb"}
BLUE_BY_THE_WOOD = {(0, 1): "bbVV", (1, 1): "bFFb", (0, 2): "rbbr", (1, 2): "yybb"}
RED_WITH_A_WOLF = {(0, 1): "rrVV", (1, 1): "rFFr", (0, 2): "brrb", (1, 2): "yyrr", (2, 1): "WOLF"}

LESSONS = {
    ShepherdsAndWolf.key: [
        Step(
            _("The shepherds"),
            _("A shepherd steps one square diagonally forward. Pick one, and move it."),
            _chase("a1,c1,e1,g1 c7 s"),
            SHEPHERDS,
            lambda after: True,
            _("Shepherds can never step back, so every move counts."),
        ),
        Step(
            _("The wolf"),
            _("The wolf runs exactly two squares, along any diagonal. Get it into the fold."),
            _chase("a1,b2,e1,g1 e3 w"),
            WOLF,
            lambda after: after.position.wolf in FOLD,
            _("The wolf wins as soon as it lands on the shepherds’ first rank."),
        ),
        Step(
            _("Bar the way"),
            _("Nothing jumps. The wolf is about to run to c1: stop it."),
            _chase("a1,b2,e1,g1 e3 s"),
            SHEPHERDS,
            lambda after: not any(move.target in FOLD for move in after.position.moves),
            _("A shepherd on either square of its run stops the wolf."),
        ),
        Step(
            _("Close the trap"),
            _("The shepherds win when the wolf has no move. Win now."),
            _chase("a5,c1,d4,g1 c7 s"),
            SHEPHERDS,
            lambda after: after.position.winner() == SHEPHERDS,
            _("Trapped. But shepherds who run out of moves first lose."),
        ),
        Step(
            _("Where to begin"),
            _("The wolf starts wherever it likes. Put it where it could one day reach the fold."),
            _chase(""),
            WOLF,
            lambda after: after.position.reaches_fold_from(after.position.wolf),
            _("In a match you play both sides, one after the other. That is the whole game."),
        ),
    ],
    WoolyBully.key: [
        Step(
            _("Lay a tile"),
            _("Edges must match. Pick a tile, choose a place beside the village, and lay it."),
            _table({}, "ybVV/rrVV", "kkFF/rykb"),
            1,
            _did("lay"),
            _("You draw a tile for each neighbour that yours touches."),
        ),
        Step(
            _("Close a field"),
            _("Your secret colour is red. Only an enclosed field scores, so close the red one."),
            _table(ALMOST_CLOSED, "bkyr/rryy", "kkVV/bkFF"),
            1,
            lambda after: best_field(after.table, "r") is not None,
            _("Your score is the sheep in your one best enclosed field."),
        ),
        Step(
            _("The wolf"),
            _("It is not your turn, but a wolf need not wait. Lay it in the blue field’s forest."),
            _table(BLUE_BY_THE_WOOD, "WOLF/yyyy", in_turn=2),
            1,
            _did("wolf"),
            _("A field that touches a wolf’s forest scores nothing."),
        ),
        Step(
            _("The hunter"),
            _("Now a wolf has spoilt your own field. Lay your hunter on top of it."),
            _table(RED_WITH_A_WOLF, "HUNTER/kkkk", in_turn=2),
            1,
            _did("kill"),
            _("A hunter also keeps wolves out of its forest."),
        ),
        Step(
            _("Reveal"),
            _("Once a game, at any time, you may show your colour by laying your shepherd. Do it."),
            _table(ALMOST_CLOSED, "bkyr/rryy"),
            1,
            _did("reveal"),
            _("That adds four sheep, and earns you a free turn."),
        ),
        Step(
            _("Know when to stop"),
            _("You have a good field, and the first to stop gets a bonus. Stop now."),
            _table(ALMOST_CLOSED | {(1, 2): "yyrr"}, "kkVV/bkFF"),
            1,
            _did("stop"),
            _("The others play on, and the highest total wins. That is the whole game."),
        ),
    ],
}

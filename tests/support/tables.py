"""Wooly Bully on the site, with a deal that the test chooses."""

from dataclasses import replace

from games.play.actions import moves
from tests.support.club import NOW, current_game, new_match

WOOLY_BULLY = "wooly-bully"


def redeal(game, deal):
    rules = game.match.rules
    game.snapshot = rules.dump(rules.start(replace(game.setup, deal=deal)))
    game.deal = deal
    game.save()


def new_table(*members, deal=None, **terms):
    match = new_match(*members, game=WOOLY_BULLY, **terms)
    if deal:
        redeal(current_game(match), deal)
    return match


def lay(tile, face, x, y):
    return {"do": "lay", "tile": tile, "face": face, "at": [x, y]}


def send(match, member, move, now=NOW, after=None):
    seen = current_game(match).move_count if after is None else after
    return moves.play_move(match.pk, member.pk, 1, seen, move, now)


# Three seats: red, blue and black. Every tile after these is plain village.
SCRIPTED = {
    "colours": "rbk",
    "bag": [
        *["brVk/kkkk", "HUNTER/rrrr", "VVVV/kkkk", "VVVV/kkkk"],
        *["FFbr/kkkk", "WOLF/bbbb", "VVVV/kkkk", "VVVV/kkkk"],
        *["WOLF/kkkk", "VVVV/kkkk", "VVVV/kkkk", "VVVV/kkkk"],
        *["VVVV/yyyy"] * 20,
    ],
}
OPENING = [lay(1, "brVk", 0, 1), lay(5, "FFbr", 1, 1)]

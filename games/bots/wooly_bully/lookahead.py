"""The strongest player. It deals itself several possible games, and plans some turns on in each."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from games.bots.wooly_bully.outlook import Outlook
from games.bots.wooly_bully.reflexes import face_of, ordinary_lays, safety_for, suspicions
from games.rules.wooly_bully.contest import BONUSES, HAND_ONLY_FINISH, Contest
from games.rules.wooly_bully.moves import LAY, PASS, REVEAL, STOP, Move

# The search budget, which is fixed so that a slow computer plays as well as a fast one.
SAMPLES, CANDIDATES, TURNS, WIDTH = 3, 5, 7, 2
# With the bag empty there is nothing to sample, so one search can go wider.
LAST_TURNS, LAST_WIDTH = 10, 10
# How a rival's prospects, a tile drawn and an unused reveal weigh against one sheep.
RIVALRY, WORTH_OF_A_DRAW, WORTH_OF_THE_REVEAL = 0.6, 0.5, 1.5
# The part of a planned gain that survives the other players' interference.
LUCK = 0.8
SAFE_LEAD = 2
NO_MOVE = Move(PASS)


def choose(worlds: Sequence[Contest], seat: int, chance: Random) -> Move:
    game = worlds[0]
    own = Outlook.of(game.table, game.colour(seat), safety_for(game, seat))
    rivals = [
        (likelihood, Outlook.of(game.table, colour, (1, 0.9, 0.2)))
        for colour, likelihood in suspicions(game, seat).items()
        if likelihood > 0.1 and len(game.still_in) > 1
    ]
    ranked = _ranked(game, seat, own, rivals, chance)
    if _draws(game):
        hopes = {move: _hope(worlds, seat, own, move) for move in list(ranked)[:CANDIDATES]}
    else:
        hopes = _last_hopes(game, seat, own, ranked)
    best = max(hopes, key=lambda move: hopes[move] + ranked[move], default=None)
    if _should_stop(worlds, seat, own, max(hopes.values(), default=own.secured), rivals):
        return Move(STOP)
    if best is None or (best.do == REVEAL and game.may_pass(seat) and hopes[best] <= own.secured):
        return Move(PASS) if game.may_pass(seat) and not game.next_bonus else Move(STOP)
    return best


def _draws(game: Contest) -> list[str]:
    is_barred = HAND_ONLY_FINISH in game.setup.options and len(game.still_in) == 1
    return [] if is_barred else game.bag[game.drawn :]


def _hand(game: Contest, seat: int, played: Move = NO_MOVE) -> list[str]:
    """With the shepherd's tile, while that is still to be laid."""
    tiles = [game.bag[each - 1] for each in game.hands[seat - 1] if each != played.tile]
    has_shepherd = game.may_reveal(seat) and played.do != REVEAL
    return [game.colour(seat) * 4] * has_shepherd + tiles


def _ranked(
    game: Contest, seat: int, own: Outlook, rivals: Sequence[tuple[float, Outlook]], chance: Random
) -> dict[Move, float]:
    """Every lay, the most promising first, with what it is worth beyond one's own field."""
    moves = ordinary_lays(game, seat, chance)
    near = {id(each): _cells_that_matter(each) for each in (own, *(o for _l, o in rivals))}
    before = {id(each): each.worth() for each in (own, *(o for _l, o in rivals))}
    has_draws = bool(_draws(game))

    def change(outlook: Outlook, move: Move) -> float:
        if move.at not in near[id(outlook)]:
            return 0
        return outlook.after(move.at, face_of(game, seat, move)).worth() - before[id(outlook)]

    extras, totals = {}, {}
    for move in moves:
        spent = WORTH_OF_THE_REVEAL * has_draws if move.do == REVEAL else 0
        if move.do == LAY:
            spent = 0.08 * game.bag[move.tile - 1].count(own.colour)
        harm = -sum(likelihood * change(outlook, move) for likelihood, outlook in rivals)
        drawn = WORTH_OF_A_DRAW * game.table.neighbours(move.at) * has_draws
        extras[move] = RIVALRY * harm + drawn - spent
        totals[move] = extras[move] + change(own, move)
    return {move: extras[move] for move in sorted(moves, key=lambda move: -totals[move])}


def _cells_that_matter(outlook: Outlook) -> set[tuple[int, int]]:
    """Those that border one of the best fields, or border a cell that does."""
    best = sorted(outlook.growing, key=outlook.promise, reverse=True)[:2]
    around = ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0))
    return {(x + a, y + b) for field in best for x, y, _side in field.slots for a, b in around}


def _hope(worlds: Sequence[Contest], seat: int, own: Outlook, move: Move) -> float:
    game = worlds[0]
    after, count = own.after(move.at, face_of(game, seat, move)), game.table.neighbours(move.at)
    found = []
    for world in worlds:
        # The others draw too.
        draws = _draws(world)[:: len(game.still_in)]
        hand = [*_hand(game, seat, move), *draws[:count]]
        found.append(after.plan(hand, draws[count:], TURNS, WIDTH)[0])
    return max(after.secured, LUCK * fmean(found) + (1 - LUCK) * after.worth())


def _last_hopes(
    game: Contest, seat: int, own: Outlook, ranked: dict[Move, float]
) -> dict[Move, float]:
    worth, path = own.plan(_hand(game, seat), (), LAST_TURNS, LAST_WIDTH)
    hopes = {}
    for move in list(ranked)[: CANDIDATES - 2]:
        after = own.after(move.at, face_of(game, seat, move))
        found = after.plan(_hand(game, seat, move), (), LAST_TURNS, WIDTH * 2)[0]
        hopes[move] = after.secured + LUCK * (found - after.secured)
    for move in ranked:
        if path and (move.at, face_of(game, seat, move)) == path[0]:
            secured = own.after(*path[0]).secured
            hopes[move] = secured + LUCK * (worth - secured) + 0.1
    return hopes


def _should_stop(
    worlds: Sequence[Contest],
    seat: int,
    own: Outlook,
    hope: float,
    rivals: Sequence[tuple[float, Outlook]],
) -> bool:
    game = worlds[0]
    gain, bonus = hope - own.secured, game.next_bonus
    if not bonus:
        return gain <= 0 and not _draws(game)
    later = BONUSES[len(game.stopped) + 1] if len(game.still_in) > 2 else 0
    if not _draws(game) and gain <= 0.5:
        return True
    if own.secured < 4 or gain > bonus + (bonus - later):
        return False
    # Stopping leaves the rivals to build in peace.
    theirs = 0.0
    for likelihood, outlook in rivals:
        finals = []
        for world in worlds:
            rival = next(each for each in world.still_in if each != seat)
            hand = [outlook.colour * 4] * world.may_reveal(rival)
            hand += [world.bag[tile - 1] for tile in world.hands[rival - 1]]
            finals.append(outlook.plan(hand, _draws(world), LAST_TURNS, WIDTH)[0])
        if likelihood == max(each for each, _outlook in rivals) or likelihood > 0.6:
            theirs = max(theirs, fmean(finals) + len(_draws(game)) / 10)
    return own.secured + bonus >= theirs + later + SAFE_LEAD

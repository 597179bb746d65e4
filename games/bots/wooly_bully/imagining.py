"""Turns a seat's view into a whole game, by guessing at what the seat cannot see."""

from random import Random

from games.bots.contract import Sight
from games.rules.contract import Exit, Setup
from games.rules.wooly_bully.contest import Contest
from games.rules.wooly_bully.table import Table
from games.rules.wooly_bully.tiles import COLOURS, tile_set, ways_to_lie


def imagine(sight: Sight, chance: Random) -> Contest:
    """One game that fits the view. Hands, the bag and secret colours are drawn afresh each time."""
    view, seat = sight.view, sight.seat
    seats = dict(enumerate(view["seats"], start=1))
    held = {each["tile"]: "/".join(each["faces"]) for each in view["own"]["hand"]}
    unseen = _unseen(sight, chance)
    hidden = [each["tiles"] for number, each in seats.items() if number != seat]
    # Those in hand keep their numbers, which moves refer to. Laid tiles need none.
    drawn = max(held, default=0) + sum(hidden)
    others = iter(range(drawn - sum(hidden) + 1, drawn + 1))
    bag = [held.get(number, "") for number in range(1, drawn - sum(hidden) + 1)]
    bag += [unseen[index % len(unseen)] for index in range(sum(hidden) + view["bag"])]
    hands = tuple(
        tuple(held) if number == seat else tuple(next(others) for _ in range(each["tiles"]))
        for number, each in seats.items()
    )
    spare = [each for each in COLOURS if each not in [other["colour"] for other in seats.values()]]
    chance.shuffle(spare)
    colours = "".join(each["colour"] or spare.pop() for each in seats.values())
    table = Table({(x, y): face for x, y, face, _fields in view["tiles"]})
    shown = {table.faces[x, y][0]: (x, y) for x, y in view["shepherds"]}
    return Contest(
        Setup(sight.variant, len(seats), tuple(sight.options), {"colours": colours, "bag": bag}),
        table,
        hands,
        drawn,
        in_turn=view["turn"],
        free_turns=(view["turn"],) if view["free_turn"] else (),
        revealed=tuple((n, shown[each]) for n, each in enumerate(colours, 1) if each in shown),
        stopped=tuple((n, each["bonus"]) for n, each in seats.items() if each["bonus"] is not None),
        left=tuple((n, Exit(each["left"])) for n, each in seats.items() if each["left"]),
    )


def _unseen(sight: Sight, chance: Random) -> list[str]:
    """A laid tile shows only one face, so which tile it was is a guess too."""
    tiles = chance.sample(tile_set(), len(tile_set()))
    for each in sight.view["own"]["hand"]:
        if (tile := "/".join(each["faces"])) in tiles:
            tiles.remove(tile)
    for x, y, face, _fields in sight.view["tiles"]:
        laid = next((tile for tile in tiles if face in ways_to_lie(tile)), None)
        if laid and [x, y] not in sight.view["shepherds"]:
            tiles.remove(laid)
    return tiles or list(tile_set())

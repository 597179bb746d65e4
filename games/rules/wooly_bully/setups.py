"""Dealing a new game, and reading a deal back from a record."""

from collections.abc import Mapping
from random import Random

from games.rules.contract import Json, Setup, Variant
from games.rules.errors import Malformed, quoted
from games.rules.wooly_bully.lone_wolf import LONE_WOLF
from games.rules.wooly_bully.tiles import COLOURS, read_face, read_tile, tile_set
from games.rules.words import gettext as _

MAX_BAG = 400


def deal(variant: str, seats: int, chance: Random) -> dict[str, Json]:
    bag = chance.sample(tile_set(), len(tile_set()))
    if variant != LONE_WOLF:
        return {"colours": "".join(chance.sample(COLOURS, seats)), "bag": bag}
    faces = ((tile, face) for tile in bag for face in tile.split("/"))
    tile, start = next((tile, face) for tile, face in faces if set(face) == set(COLOURS))
    bag.remove(tile)
    # Again, or the start tile would tell that none like it lay before it.
    chance.shuffle(bag)
    return {"start": start, "bag": bag}


def read_setup(variant: Variant, record: Mapping[str, Json]) -> Setup:
    written = record.get("setup")
    if not isinstance(written, dict) or not isinstance(written.get("bag"), list):
        raise Malformed(_('The record needs a "setup" with a "bag", which is a list of tiles.'))
    if len(written["bag"]) > MAX_BAG:
        raise Malformed(_("A bag holds at most {0} tiles.").format(MAX_BAG))
    bag = [_read_bag_tile(number, tile) for number, tile in enumerate(written["bag"], start=1)]
    options = variant.read_options(record.get("options"))
    if variant.key == LONE_WOLF:
        return Setup(
            variant.key, 1, options, {"start": read_face(written.get("start")), "bag": bag}
        )
    colours = written.get("colours")
    if not isinstance(colours, str) or len(set(colours) & set(COLOURS)) != len(colours):
        raise Malformed(
            _('"colours" gives each seat a different one of k, b, r and y, not {0}.').format(
                quoted(colours)
            )
        )
    if len(colours) not in variant.seat_counts:
        counts = " or ".join(map(str, variant.seat_counts))
        raise Malformed(
            _('This game is for {0} players, but "colours" names {1}.').format(counts, len(colours))
        )
    return Setup(variant.key, len(colours), options, {"colours": colours, "bag": bag})


def _read_bag_tile(number: int, written: Json) -> str:
    try:
        return read_tile(written)
    except Malformed as error:
        raise Malformed(_("Tile {0} of the bag: {1}").format(number, error)) from error

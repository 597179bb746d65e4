"""Faces and tiles. A face is its north, east, south and west quarters, such as `rrVb`."""

import re
from functools import cache, lru_cache
from importlib.resources import files

from games.rules.errors import Malformed, quoted
from games.rules.words import gettext as _
from games.rules.words import gettext_noop

COLOURS = "kbry"
VILLAGE, FOREST = "V", "F"
WOLF, HUNTER = "WOLF", "HUNTER"
# These two are laid at any time, and are forest on every edge.
SPECIAL_FACES = (WOLF, HUNTER)
VILLAGE_SQUARE = "VVVV"
KIND_NAMES = {
    "k": gettext_noop("black sheep"),
    "b": gettext_noop("blue sheep"),
    "r": gettext_noop("red sheep"),
    "y": gettext_noop("yellow sheep"),
    VILLAGE: gettext_noop("village"),
    FOREST: gettext_noop("forest"),
}
FACE = re.compile(r"[kbryV]{4}|[kbryF]{4}|WOLF|HUNTER")


def edges(face: str) -> str:
    return FOREST * 4 if face in SPECIAL_FACES else face


def rotations(face: str) -> list[str]:
    """
    >>> rotations("rbrb")
    ['rbrb', 'brbr']
    """
    if face in SPECIAL_FACES:
        return [face]
    return list(dict.fromkeys(face[turn:] + face[:turn] for turn in range(4)))


@lru_cache(maxsize=1024)
def ways_to_lie(tile: str) -> tuple[str, ...]:
    """Both faces of a tile such as `rrVb/FFyk`, in every distinct rotation."""
    return tuple(dict.fromkeys(way for face in tile.split("/") for way in rotations(face)))


def read_face(text: object) -> str:
    if not isinstance(text, str) or not FACE.fullmatch(text):
        raise Malformed(
            _(
                "{0} is not a face. Write WOLF, HUNTER, or four of k, b, r, y and either V or F."
            ).format(quoted(text))
        )
    return text


def read_tile(text: object) -> str:
    if not isinstance(text, str) or text.count("/") != 1:
        raise Malformed(
            _("{0} is not a tile. Write its two faces like rrVb/FFyk.").format(quoted(text))
        )
    return "/".join(read_face(face.strip()) for face in text.split("/"))


def recolour(tile: str, steps: int) -> str:
    """
    >>> recolour("rrVb/FFyk", 1)
    'yyVr/FFkb'
    """
    return tile.translate(str.maketrans(COLOURS, COLOURS[steps:] + COLOURS[:steps]))


@cache
def tile_set() -> tuple[str, ...]:
    lines = files(__package__).joinpath("tiles.txt").read_text("utf-8").splitlines()
    return tuple(read_tile(tile) for line in lines for tile in line.partition("#")[0].split())

"""Moves, to and from the JSON that sockets and records hold."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rules.contract import Json
from games.rules.errors import IllegalMove, Malformed, quoted
from games.rules.wooly_bully.survey import Cell
from games.rules.wooly_bully.tiles import read_face, ways_to_lie
from games.rules.words import gettext as _

LAY, REVEAL, PASS, STOP = "lay", "reveal", "pass", "stop"
KEYS = {LAY: ("do", "tile", "face", "at"), REVEAL: ("do", "at"), PASS: ("do",), STOP: ("do",)}


class Move(NamedTuple):
    do: str
    at: Cell = (0, 0)
    # Counts from 1 in the bag.
    tile: int = 0
    face: str = ""

    def written(self) -> Json:
        values = self._asdict() | {"at": list(self.at)}
        return {key: values[key] for key in KEYS[self.do]}


class Event(NamedTuple):
    """The latest action, as the whole table saw it."""

    seat: int
    # A move's `do`, an exit, or one of: wolf, hunter, kill.
    did: str
    at: Cell | None = None
    drew: int = 0

    def dump(self) -> Json:
        return self._asdict() | {"at": self.at and list(self.at)}

    @classmethod
    def load(cls, dumped: Json) -> "Event | None":
        return dumped and cls(**dumped | {"at": dumped["at"] and tuple(dumped["at"])})


def read_move(written: Json) -> Move:
    do = written.get("do") if isinstance(written, dict) else None
    if not isinstance(do, str) or do not in KEYS:
        raise Malformed(
            _('A move is an object whose "do" must be one of: {0}.').format(", ".join(KEYS))
        )
    if set(written) != set(KEYS[do]):
        raise Malformed(_('A "{0}" has exactly these keys: {1}.').format(do, ", ".join(KEYS[do])))
    if do in (PASS, STOP):
        return Move(do)
    at = written["at"]
    if not isinstance(at, list) or [type(each) for each in at] != [int, int]:
        raise Malformed(_('"at" is two whole numbers, like [0, 1], not {0}.').format(quoted(at)))
    if do == REVEAL:
        return Move(do, (at[0], at[1]))
    if type(written["tile"]) is not int:
        raise Malformed(_('"tile" is a whole number, not {0}.').format(quoted(written["tile"])))
    return Move(do, (at[0], at[1]), written["tile"], read_face(written["face"]))


def check_held(move: Move, hand: Sequence[int], bag: Sequence[str]) -> None:
    # One message for every other tile, so that it tells nothing of where that tile is.
    if move.tile not in hand:
        raise IllegalMove(_("That tile is not in your hand."))
    if move.face not in ways_to_lie(bag[move.tile - 1]):
        raise IllegalMove(
            _("That tile has no face {0}, whichever way it is turned.").format(move.face)
        )


def draw(hand: Sequence[int], laid: int, drawn: int, count: int) -> tuple[int, ...]:
    """A hand less the tile `laid`, plus the `count` that follow the `drawn` already taken."""
    return (*(tile for tile in hand if tile != laid), *range(drawn + 1, drawn + count + 1))

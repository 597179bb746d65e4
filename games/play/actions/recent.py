"""Keeps each game as its last move left it, so that the next need only check the match's version.

Every other change to a match or its games raises that version, in whichever process it is made.
"""

from collections import OrderedDict
from contextlib import suppress
from typing import NamedTuple

from django.db import transaction

from games.live import rows
from games.play.models import Game, Match

MOST_KEPT = 1000


class Recent(NamedTuple):
    game: Game
    # By member id, for those who have moved.
    seats: dict[int | None, int]


_kept: OrderedDict[int, Recent] = OrderedDict()


def take(match_id: int, leg: int) -> Recent | None:
    """It is the caller's to change, and the match is then locked."""
    recent = _kept.pop(match_id, None)
    if recent is None or recent.game.leg != leg:
        return None
    stored = rows.fetch_plain(Match, ("version",), lock=True, id=match_id)
    return recent if stored == [{"version": recent.game.match.version}] else None


def keep(recent: Recent) -> None:
    def once_stored() -> None:
        _kept[recent.game.match_id] = recent
        if len(_kept) > MOST_KEPT:
            with suppress(KeyError):
                _kept.popitem(last=False)

    transaction.on_commit(once_stored)

"""A drawn start, as a picture to set a real board up from."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils import translation

from games.play.models import Terms
from games.rules.contract import Setup

FILES = "abcdefgh"


class Piece(NamedTuple):
    picture: str
    square: str

    @property
    def column(self) -> int:
        return FILES.index(self.square[0])

    @property
    def row(self) -> int:
        """From the top."""
        return len(FILES) - int(self.square[1])


def pieces_of(terms: Terms, deal: dict[str, str]) -> list[Piece]:
    rules = terms.rules
    return list(map(Piece._make, rules.pieces(rules.start(Setup(terms.variant, 2, deal=deal)))))


def diagram(terms: Terms, deal: dict[str, str]) -> str:
    return _drawn(tuple(pieces_of(terms, deal)), translation.get_language())


# Every phone in the hall shows the same one.
@lru_cache(maxsize=256)
def _drawn(pieces: tuple[Piece, ...], _language: str | None) -> str:
    return render_to_string("play/diagram.html", {"pieces": pieces, "files": FILES})

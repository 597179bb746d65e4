"""All that decides the next round, as one value that can be compared and sent elsewhere."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from tournaments.pairing.knockout import Finish
from tournaments.pairing.plans import Apart
from tournaments.standings.cards import Card


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    DOUBLE_ROUND_ROBIN = "double-round-robin"
    KNOCKOUT = "knockout"
    KEIZER = "keizer"
    DROP_IN = "drop-in"


@dataclass(frozen=True)
class Situation:
    system: System
    cards: Mapping[int, Card]
    # Those who have not withdrawn.
    active: tuple[int, ...]
    # Counted within this stage, from 1.
    round: int = 1
    rounds_after: int = 0
    table_size: int = 2
    bye_share: float = 1
    # Those who asked to sit this round out, and how much of a win that is worth to them.
    requested: Mapping[int, float] = field(default_factory=dict)
    apart: Apart = field(default_factory=Apart)
    # For a round robin or a knockout: who holds each place in the draw.
    draw: tuple[int, ...] = ()
    third_place: bool = False
    finishes: Mapping[tuple[int, int], Finish] = field(default_factory=dict)
    # The format's own settings. Left out of the text by which a stored preview is recognised.
    figures: Any = field(default=None, repr=False)
    # For a round robin that came with its own: the pairs of each round, in seat order.
    fixtures: Mapping[int, Sequence[tuple[int, ...]]] = field(default_factory=dict, repr=False)

    @property
    def to_pair(self) -> list[int]:
        return [each for each in self.active if each not in self.requested]


def exchanged(draw: Sequence[int], swaps: Sequence[Sequence[int]]) -> tuple[int, ...]:
    places = list(draw)
    for one, other in swaps:
        places[one], places[other] = places[other], places[one]
    return tuple(places)

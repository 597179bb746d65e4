from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from games.rules.contract import Json


class Sight(NamedTuple):
    """All that a bot is told: the public terms, and the view that a person in its seat gets."""

    variant: str
    options: list[str]
    seat: int
    view: Json


@dataclass(frozen=True)
class Bot:
    key: str
    game: str
    name: str
    # It is asked after every change to its game, in turn or not. None lets the moment pass.
    choose: Callable[[Sight, Random], Json | None]

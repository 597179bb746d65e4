"""A rated result, before it is stored."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple


class Part(NamedTuple):
    game_points: float
    score: int | None = None


@dataclass(frozen=True)
class NewResult:
    played_at: datetime
    legs: int
    # By member id.
    parts: Mapping[int, Part]

    def fingerprint(self) -> str:
        """Equal for results that a spreadsheet's rows could not tell apart."""
        parts = sorted((pk, float(part.game_points), part.score) for pk, part in self.parts.items())
        return hashlib.sha256(repr((int(self.played_at.timestamp()), parts)).encode()).hexdigest()[
            :32
        ]

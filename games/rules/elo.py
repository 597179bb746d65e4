"""Elo for matches of any number of legs and tables of any size."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Strength:
    rating: float
    results: int = 0


@dataclass(frozen=True)
class Elo:
    start: int = 1500
    provisional_k: int = 40
    provisional_results: int = 15
    k: int = 20
    gap_cap: int = 400

    def is_provisional(self, results: int) -> bool:
        return results < self.provisional_results

    def expected(self, own: float, opponent: float) -> float:
        gap = max(-self.gap_cap, min(self.gap_cap, opponent - own))
        return 1 / (1 + 10 ** (gap / 400))

    def rate(
        self, players: Sequence[Strength], game_points: Sequence[float], legs: int
    ) -> list[Strength]:
        """Everyone's strength after one result.

        >>> [after.rating for after in Elo().rate([Strength(1500)] * 2, [2, 0], legs=2)]
        [1540.0, 1460.0]
        """
        rated = []
        for index, (player, points) in enumerate(zip(players, game_points, strict=True)):
            opponents = [*players[:index], *players[index + 1 :]]
            expected = legs * sum(self.expected(player.rating, each.rating) for each in opponents)
            k = self.provisional_k if self.is_provisional(player.results) else self.k
            change = k / len(opponents) * (points - expected)
            rated.append(Strength(player.rating + change, player.results + 1))
        return rated

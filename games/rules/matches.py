"""Seating and scoring a match of one or more legs. A player's position counts from 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from games.rules.contract import Outcome, SeatResult


@dataclass(frozen=True)
class Leg:
    outcome: Outcome
    # How many moves each seat played.
    moves_made: Sequence[int]


@dataclass(frozen=True)
class Placing:
    rank: int
    # Opponents beaten over all legs, with a half for each tie: with two players, legs won.
    game_points: float
    score: int | None = None

    @property
    def figure(self) -> float:
        return self.game_points if self.score is None else self.score


def seat_in_leg(position: int, leg: int, players: int) -> int:
    """
    >>> [seat_in_leg(1, leg, players=2) for leg in (1, 2)]
    [1, 2]
    """
    return (position + leg - 2) % players + 1


def ranks_of(merits: Sequence[Any]) -> list[int]:
    """Rank the greatest first, with ties sharing the better rank.

    >>> ranks_of([9, 18, 9, 2])
    [2, 1, 2, 4]
    """
    first_at: dict[Any, int] = {}
    for rank, merit in enumerate(sorted(merits, reverse=True), start=1):
        first_at.setdefault(merit, rank)
    return [first_at[merit] for merit in merits]


def opponents_beaten(ranks: Sequence[int]) -> list[float]:
    """
    >>> opponents_beaten([2, 1, 2, 4])
    [1.5, 3.0, 1.5, 0.0]
    """
    return [sum(other > rank for other in ranks) + (ranks.count(rank) - 1) / 2 for rank in ranks]


def adjudicated(places: Sequence[int]) -> Outcome:
    """A game that an organiser has ended. As with a resignation, it was won in no moves."""
    seats = tuple(map(SeatResult, ranks_of([-place for place in places])))
    return Outcome(seats, "An organiser adjudicated the game", conceded=True)


def score_match(legs: Sequence[Leg], quicker_win: bool = False) -> list[Placing]:
    """Each position's placing after `legs`. The decider changes ranks, never game points."""
    players = len(legs[0].outcome.seats)
    points = [0.0] * players
    moves_to_win = [0] * players
    scores: list[int | None] = [None] * players
    for number, leg in enumerate(legs, start=1):
        beaten = opponents_beaten([seat.rank for seat in leg.outcome.seats])
        for index in range(players):
            seat = seat_in_leg(index + 1, number, players) - 1
            result = leg.outcome.seats[seat]
            points[index] += beaten[seat]
            if result.score is not None:
                scores[index] = (scores[index] or 0) + result.score
            if quicker_win and len(legs) > 1 and result.rank == 1 and not leg.outcome.conceded:
                moves_to_win[index] += leg.moves_made[seat]
    ranks = ranks_of([(won, -moves) for won, moves in zip(points, moves_to_win, strict=True)])
    return [Placing(*placing) for placing in zip(ranks, points, scores, strict=True)]


def score_forfeit(present: Sequence[bool], legs: int) -> list[Placing]:
    """Those present beat the absent in every leg. The absent score nothing, even if all are."""
    ranks = [1 if here else len(present) for here in present]
    return [
        Placing(rank, beaten * legs if here else 0.0)
        for here, rank, beaten in zip(present, ranks, opponents_beaten(ranks), strict=True)
    ]

"""Hands out a list of prizes, best first, and says how each tie was settled."""

from collections.abc import Hashable, Sequence, Set
from typing import NamedTuple


class Contender(NamedTuple):
    key: int
    rank: int
    # None where the ranks do not go by points, as in a knockout.
    points: float | None
    tiebreaks: Sequence[tuple[str, float]] = ()


class Offer(NamedTuple):
    # Prizes of one group are its first, second and so on.
    group: Hashable
    # None for everyone.
    eligible: Set[int] | None = None


class Reason(NamedTuple):
    # Someone placed higher was eligible, but has a better prize from another group.
    is_passed_down: bool = False
    # Its winners share a better prize, and this one with it.
    is_taken_in: bool = False
    # If the next contender has as many points: those, the tie-break that decided, and both figures.
    points: float | None = None
    tiebreak: str = ""
    figures: Sequence[float] = ()


class Outcome(NamedTuple):
    winners: Sequence[int]
    reason: Reason


def allocate(
    offers: Sequence[Offer], contenders: Sequence[Contender], one_each: bool
) -> list[Outcome]:
    """`contenders` stand best first. Those who share a rank share the prizes that they cover."""
    groups_won: dict[int, set[Hashable]] = {each.key: set() for each in contenders}
    owed: dict[Hashable, list[Sequence[int]]] = {}
    outcomes = []
    for group, eligible in offers:
        if owed.get(group):
            outcomes.append(Outcome(owed[group].pop(), Reason(is_taken_in=True)))
            continue
        due = [
            each
            for each in contenders
            if (eligible is None or each.key in eligible) and group not in groups_won[each.key]
        ]
        free = [each for each in due if not (one_each and groups_won[each.key])]
        winners = [each.key for each in free if each.rank == free[0].rank]
        for key in winners:
            groups_won[key].add(group)
        owed[group] = [winners] * (len(winners) - 1)
        reason = _tie(free[0], free[len(winners)]) if len(free) > len(winners) else Reason()
        is_passed_down = bool(free) and due[0].rank < free[0].rank
        outcomes.append(Outcome(winners, reason._replace(is_passed_down=is_passed_down)))
    return outcomes


def _tie(winner: Contender, following: Contender) -> Reason:
    if winner.points is None or winner.points != following.points:
        return Reason()
    for (name, ahead), (_name, behind) in zip(winner.tiebreaks, following.tiebreaks, strict=True):
        if ahead != behind:
            return Reason(points=winner.points, tiebreak=name, figures=(ahead, behind))
    return Reason(points=winner.points)

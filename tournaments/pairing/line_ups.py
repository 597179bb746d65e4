"""Which of a squad plays on each board."""

from collections.abc import Sequence


def line_up(given: Sequence[int | None], squad: Sequence[int], boards: int) -> list[int | None]:
    """`squad` has those who can play, in order. A board that was left empty on purpose stays so.

    Where someone has gone the rest move up, and a reserve comes in at the bottom.

    >>> line_up([], [1, 2, 3], 2), line_up([1, 2], [2, 3], 2), line_up([2, None], [1, 2], 3)
    ([1, 2], [2, 3], [2, None, 1])
    """
    kept = [each for each in given if each is None or each in squad]
    reserves = [each for each in squad if each not in kept]
    return [*kept, *reserves, *[None] * boards][:boards]


def is_in_order(players: Sequence[int | None], squad: Sequence[int]) -> bool:
    places = [squad.index(each) for each in players if each in squad]
    return places == sorted(places)


def in_seat_order(board: int, first: int, second: int) -> tuple[int, int]:
    """The first-named team has the first seat on odd boards."""
    return (first, second) if board % 2 else (second, first)

"""Berger tables."""


def rounds_in_cycle(players: int) -> int:
    return players - 1 + players % 2


def berger_round(players: int, number: int, cycles: int = 1) -> list[tuple[int, int]]:
    """The pairs of a round, in places counted from 1. A place beyond the field is the round off.

    >>> berger_round(6, 2)
    [(6, 4), (5, 3), (1, 2)]
    """
    length = rounds_in_cycle(players)
    cycle, index = divmod(number - 1, length)
    if cycles > 1 and cycle == 0 and length > 1 and index >= length - 2:
        # The first cycle's last two rounds change places, or some would have one role three times.
        index = 2 * length - 3 - index
    pivot = index * (length + 1) // 2 % length
    last = length + 1
    pairs = [(last, pivot + 1) if index % 2 else (pivot + 1, last)]
    pairs += [
        ((pivot + step) % length + 1, (pivot - step) % length + 1) for step in range(1, last // 2)
    ]
    return [(second, first) for first, second in pairs] if cycle % 2 else pairs

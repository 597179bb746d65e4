"""The rest of a round robin that was begun in some other order than Berger's.

Giving each remaining pair a round is colouring the edges of a graph. It is done by exchanging two
rounds along a chain of matches, as in the proof of Vizing's theorem, with a seeded random choice.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, count
from math import ceil
from random import Random

from tournaments.pairing.round_robin import rounds_in_cycle
from tournaments.standings.cards import Card

Pair = tuple[int, ...]
# Before it settles for a schedule that is one round longer.
STEPS_A_PAIR, LEAST_STEPS = 30, 3000


def next_pairs(cards: Mapping[int, Card], cycles: int) -> tuple[list[Pair], int]:
    """The next round, and the fewest that must follow it."""
    met = Counter(
        (number, other)
        for number, card in cards.items()
        for line in card.lines
        for other in line.opponents
    )

    def owed(meetings: int) -> list[Pair]:
        return [
            pair for pair in combinations(sorted(cards), 2) for _n in range(meetings - met[pair])
        ]

    left = next(pairs for meetings in count(cycles) if (pairs := owed(meetings)))
    played = len(next(iter(cards.values())).lines)
    # A double finishes its first cycle first, if that can be done in time.
    rounds = _schedule(owed(1), rounds_in_cycle(len(cards)) - played) if cycles > 1 else []
    tries = (_schedule(left, length) for length in count(_fewest_rounds(left)))
    chosen = max(rounds or next(filter(None, tries)), key=len)
    return sorted(chosen), _fewest_rounds(list((Counter(left) - Counter(chosen)).elements()))


def _fewest_rounds(pairs: Sequence[Pair]) -> int:
    matches = Counter(player for pair in pairs for player in pair)
    return max(*matches.values(), ceil(len(pairs) / (len(matches) // 2))) if pairs else 0


def _schedule(pairs: Sequence[Pair], length: int) -> list[list[Pair]]:
    """Empty if none was found."""
    if not pairs or length < _fewest_rounds(pairs):
        return []
    # For each round, each seated player's opponent.
    rounds: list[dict[int, int]] = [{} for _each in range(length)]
    chance, waiting = Random(0), list(pairs)
    for _step in range(LEAST_STEPS + STEPS_A_PAIR * len(pairs)):
        one, other = chance.sample(waiting.pop(), 2)
        free = [[each for each in rounds if player not in each] for player in (one, other)]
        shared = [each for each in free[0] if other not in each]
        target = shared[0] if shared else chance.choice(free[0])
        if not shared and not _exchange(other, target, chance.choice(free[1]), unless=one):
            displaced = target[other]
            del target[displaced]
            waiting.append((other, displaced))
        target |= {one: other, other: one}
        if not waiting:
            return [[pair for pair in each.items() if pair[0] < pair[1]] for each in rounds]
    return []


def _exchange(player: int, busy: dict[int, int], free: dict[int, int], unless: int) -> bool:
    """Free a player in one round, by exchanging it with another along their chain of opponents."""
    chain = [player]
    while (opponent := (busy if len(chain) % 2 else free).get(chain[-1])) is not None:
        chain.append(opponent)
    if chain[-1] == unless:
        return False
    for_free, for_busy = _taken_from(busy, chain), _taken_from(free, chain)
    busy |= for_busy
    free |= for_free
    return True


def _taken_from(round_: dict[int, int], players: Iterable[int]) -> dict[int, int]:
    return {player: round_.pop(player) for player in players if player in round_}

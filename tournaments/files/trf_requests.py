"""What a TRF asks of the pairings: byes (240, XXZ), and pairs who must not meet (260, XXP)."""

import re
from collections.abc import Collection, Iterator
from itertools import combinations
from typing import NamedTuple

from games.rules.errors import quoted
from games.rules.words import gettext as _
from tournaments.files.trf_headings import MAX_ROUNDS, BadTrf, Headings

SHARES = {"F": 1.0, "U": 1.0, "H": 0.5, "Z": 0.0, "": 0.0}
MOST_PAIRS_APART = 20_000
# Of a 260, after its code: the first round and the last, either of which can be blank.
ROUNDS_IN_260 = re.compile(r"( {8}|(?: +[0-9]{1,3}(?= {4}) {4})(?= )| +[0-9]+ +[0-9]+)(.*)")


class AskedBye(NamedTuple):
    line: int
    player: int
    round: int
    share: float


def byes(headings: Headings, players: Collection[int], next_round: int) -> Iterator[AskedBye]:
    for line, text in headings.get("XXZ", []):
        for number in _players(
            line, text, players, _("{0} is to sit out, but is no player's number.")
        ):
            yield AskedBye(line, number, next_round, 0.0)
    for line, text in headings.get("240", []):
        found = re.fullmatch(r"([FHZU]?) *([0-9]{1,3})((?: .*)?)", text.upper())
        if not found or not 1 <= int(found[2]) <= MAX_ROUNDS:
            raise BadTrf(line, _("a bye has F, H or Z, a round, and the players' numbers."))
        problem = _("{0} is to sit out, but is no player's number.")
        for number in _players(line, found[3], players, problem):
            yield AskedBye(line, number, int(found[2]), SHARES[found[1]])


def apart(headings: Headings, players: Collection[int]) -> dict[tuple[int, int], tuple[int, ...]]:
    """No two of those on one line may meet."""
    every_round, named = range(1, MAX_ROUNDS + 1), 0
    groups = [(line, text, every_round) for line, text in headings.get("XXP", [])]
    for line, text in headings.get("260", []):
        found = ROUNDS_IN_260.fullmatch(text.replace("\t", " "))
        first, last = [*map(int, found[1].split()), 0, 0][:2] if found else (1, -1)
        if not found or first > (last or first):
            raise BadTrf(line, _("it needs a first round, a last round, and the players' numbers."))
        rounds = range(max(first, 1), min(last or first or MAX_ROUNDS, MAX_ROUNDS) + 1)
        groups.append((line, found[2], rounds))
    pairs: dict[tuple[int, int], frozenset[int]] = {}
    for line, text, rounds in groups:
        problem = _("{0} is to be kept apart, but is no player's number.")
        group, during = sorted(set(_players(line, text, players, problem))), frozenset(rounds)
        if (named := named + len(group) * (len(group) - 1) // 2) > MOST_PAIRS_APART:
            raise BadTrf(line, _("at most {0:,} pairs can be kept apart.").format(MOST_PAIRS_APART))
        for pair in combinations(group, 2) if during else ():
            pairs[pair] = pairs[pair] | during if pair in pairs else during
    return {pair: () if len(e) == MAX_ROUNDS else tuple(sorted(e)) for pair, e in pairs.items()}


def _players(line: int, text: str, players: Collection[int], problem: str) -> Iterator[int]:
    for word in text.replace(",", " ").split():
        if not re.fullmatch("[0-9]{1,4}", word) or (int(word) and int(word) not in players):
            raise BadTrf(line, problem.format(quoted(word)))
        if int(word):
            yield int(word)

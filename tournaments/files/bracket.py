"""Works out a knockout's draw from who met whom, since a TRF does not hold it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from tournaments.pairing.knockout import Bracket, Finish, bracket_for, resolve
from tournaments.standings.cards import Card, Kind


@dataclass(frozen=True)
class Draw:
    seeds: tuple[int, ...]
    third_place: bool
    rounds: int
    # By round, from 1, and player.
    slots: Mapping[tuple[int, int], int]


def find_draw(cards: Mapping[int, Card]) -> Draw | None:
    """None if no bracket of this site's gives those rounds."""
    shape, played = bracket_for(len(cards), 2), len(next(iter(cards.values())).lines)
    if played > len(shape):
        return None
    in_last = sum(bool(each.opponents) for card in cards.values() for each in card.lines[-1:])
    third_place = played == len(shape) and in_last > 2
    by_number = _replayed(cards, sorted(cards), third_place)
    return by_number or _replayed(cards, _by_branches(cards, shape, played), third_place)


def _replayed(cards: Mapping[int, Card], seeds: Sequence[int], third_place: bool) -> Draw | None:
    shape, places = bracket_for(len(cards), 2, third_place), {n: at for at, n in enumerate(seeds)}
    finishes: dict[tuple[int, int], Finish] = {}
    slots: dict[tuple[int, int], int] = {}
    for index in range(len(cards[seeds[0]].lines)):
        lines = {number: card.lines[index] for number, card in cards.items()}
        ties = resolve(shape, seeds, finishes)[index]
        due = {frozenset(tie.seated): tie.slot for tie in ties if len(tie.seated) == 2}
        if set(due) != {
            frozenset((n, *each.opponents)) for n, each in lines.items() if each.opponents
        }:
            return None
        for pair, slot in due.items():
            slots |= {(index + 1, player): slot for player in pair}
            came = [each for each in pair if lines[each].kind is not Kind.FORFEIT_LOSS]
            order = sorted((-lines[each].share, places[each], each) for each in came)
            finishes[index, slot] = Finish(pair, tuple(each[-1] for each in order))
    return Draw(tuple(seeds), third_place, len(shape), slots)


def _by_branches(cards: Mapping[int, Card], shape: Bracket, played: int) -> list[int]:
    """Lay the file's branches over the bracket's own, larger on larger and better on better."""
    branch_of = {number: [number] for number in cards}
    places = [sorted(source.slot for source in slot.sources) for slot in shape[0]]
    for index in range(min(played, len(shape) - 1)):
        for number, card in cards.items():
            for other in card.lines[index].opponents:
                if branch_of[number] is not branch_of[other]:
                    joined = _joined([branch_of[number], branch_of[other]])
                    branch_of |= dict.fromkeys(joined, joined)
        if index:
            places = [_joined(places[at : at + 2]) for at in range(0, len(places), 2)]
    players = _joined({each[0]: each for each in branch_of.values()}.values())
    return [player for _place, player in sorted(zip(_joined(places), players, strict=True))]


def _joined(branches: Iterable[list[int]]) -> list[int]:
    in_order = sorted(branches, key=lambda branch: (-len(branch), min(branch)))
    return [each for branch in in_order for each in branch]

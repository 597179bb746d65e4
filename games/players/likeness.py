"""Which member a name in a file may stand for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rapidfuzz import fuzz, process

from games.players.names import fold, given_and_family, plain

LEAST_LIKENESS = 85
# A TRF has room for no more of a name.
CUT_TO = 33


class Likeness(NamedTuple):
    member_id: int
    # It is their name with the surname marked as first, and so hardly anyone else's.
    is_reordered: bool
    # It is one of the forms that a list of players would give their name.
    is_listed_form: bool


class Names:
    """Members' names, by id."""

    def __init__(self, names: Mapping[int, str]) -> None:
        self.names = names
        self.natural = {pk: _given_first(plain(name)) for pk, name in names.items()}
        self.forms: dict[str, set[int]] = defaultdict(set)
        self.shortened: dict[str, set[int]] = defaultdict(set)
        for pk, name in self.natural.items():
            for form in _forms(name):
                self.forms[form].add(pk)
            for form in _short_forms(name):
                self.shortened[form].add(pk)

    def find(self, name: str, by_spelling: bool = True) -> Likeness | None:
        """Only `by_spelling` takes longer in a larger club.

        >>> names = Names({1: "Ida Marsh", 2: "Tom van Reed"})
        >>> [names.find(each)[:2] for each in ("van Reed, Tom", "MARSH Ida", "Marsh Ida")]
        [(2, True), (1, True), (1, False)]
        >>> [names.find(each).member_id for each in ("Ida Marsch", "I. Marsh", "Tom")]
        [1, 1, 2]
        """
        key = re.sub(" ?, ?", ", ", plain(name))
        if len(found := self.forms.get(key, set())) == 1:
            [pk] = found
            own = self.names[pk]
            is_marked = _is_marked(name) or _is_marked(own)
            return Likeness(pk, is_marked and _words(name) == _words(own), True)
        natural = _given_first(key)
        found = found or self.shortened.get(" ".join(natural.replace(".", " ").split()), set())
        if found:
            return Likeness(min(found), False, False) if len(found) == 1 else None
        near = by_spelling and nearest(natural, self.natural)
        return Likeness(near, False, False) if near else None


def nearest(name: str, names: Mapping[int, str]) -> int | None:
    found = process.extractOne(name, names, scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS)
    return found[2] if found else None


def _given_first(name: str) -> str:
    family, _comma, given = name.partition(",")
    return f"{given} {family}".strip()


def _forms(name: str) -> Iterator[str]:
    words = name.split()
    whole = [name] + [
        f"{' '.join(words[at:])}{comma} {' '.join(words[:at])}"
        for at in range(1, len(words))
        for comma in (",", "")
    ]
    yield from whole
    yield from (each[:CUT_TO].strip() for each in whole if len(each) > CUT_TO)


def _short_forms(name: str) -> tuple[str, ...]:
    given, _space, rest = name.partition(" ")
    family = rest.rpartition(" ")[2]
    return (given, f"{given} {family}", f"{given[:1]} {rest}", f"{given} {family[:1]}")


def _is_marked(name: str) -> bool:
    return "," in name or not name.startswith(given_and_family(name)[0])


def _words(name: str) -> list[str]:
    return sorted(fold(name).replace(",", " ").split())

"""A match's result as someone states it, where no moves settle it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from games.rules.contract import Json
from games.rules.errors import Malformed, quoted
from games.rules.matches import Placing, opponents_beaten, ranks_of, score_forfeit
from games.rules.words import gettext as _

MAX_SCORE = 999
ABSENT = ("-", "x", "ff")
FORFEITS = {"+-": (True, False), "-+": (False, True), "--": (False, False)}


@dataclass(frozen=True)
class Verdict:
    # By position. None at all makes the match void.
    placings: tuple[Placing, ...] = ()
    absent: frozenset[int] = frozenset()

    @property
    def is_void(self) -> bool:
        return not self.placings

    def wins_tie(self, position: int) -> bool:
        """Whether a player is ranked above someone whose figure is the same."""
        own = self.placings[position - 1]
        return any(other.rank > own.rank and other.figure == own.figure for other in self.placings)

    def dump(self) -> Json:
        placings = [[each.rank, each.game_points, each.score] for each in self.placings]
        return {"placings": placings, "absent": sorted(self.absent)}

    @classmethod
    def load(cls, dumped: Json) -> "Verdict":
        return cls(
            tuple(Placing(*each) for each in dumped["placings"]), frozenset(dumped["absent"])
        )


def forfeit(present: Sequence[bool], legs: int) -> Verdict:
    absent = frozenset(position for position, here in enumerate(present, start=1) if not here)
    return Verdict(tuple(score_forfeit(present, legs)), absent)


def read_verdict(text: str, players: int, legs: int, quicker_win: bool = False) -> Verdict:
    """Read a result as an organiser types it.

    Legs won, such as `2-0`, with `1*-1` for the quicker win; or a score for each seat, such as
    `12 9* 9 -`, where a star wins a tie and a dash is a no-show. Also `+-`, `-+`, `--` and `void`.
    """
    text = re.sub("[–−:]", "-", text.strip().lower())
    if text == "void":
        return Verdict()
    if players == 2 and (present := FORFEITS.get(re.sub(r"[\s/]", "", text))):
        return forfeit(present, legs)
    return _read_legs(text, legs, quicker_win) if legs > 1 else _read_scores(text, players)


def _read_legs(text: str, legs: int, quicker_win: bool) -> Verdict:
    found = re.fullmatch(r"([0-9])(\*?)[\s-]*([0-9])(\*?)", text)
    if not found or int(found[1]) + int(found[3]) != legs:
        raise Malformed(
            _(
                "{0} is not a result. Give the legs that each won, such as {1}-0, or "
                "+-, -+ or -- for a forfeit."
            ).format(quoted(text), legs)
        )
    points, stars = [float(found[1]), float(found[3])], [len(found[2]), len(found[4])]
    if any(stars) and not (quicker_win and points[0] == points[1]):
        raise Malformed(_("A star marks the quicker win, which does not decide this match."))
    return Verdict(tuple(map(Placing, ranks_of(list(zip(points, stars, strict=True))), points)))


def _read_scores(text: str, players: int) -> Verdict:
    words = re.sub(r"(?<=[0-9*])-(?=[0-9])|[,;/]", " ", text).split()
    if len(words) != players:
        raise Malformed(
            _("Give {0} scores, one for each seat, with - for anyone absent.").format(players)
        )
    merits = []
    for word in words:
        found = re.fullmatch(r"([0-9]{1,3})(\**)", word)
        if not found and word not in ABSENT:
            raise Malformed(_("{0} is not a score from 0 to {1}.").format(quoted(word), MAX_SCORE))
        merits.append((int(found[1]), len(found[2])) if found else (-1, 0))
    present = [score >= 0 for score, _stars in merits]
    if sum(present) < 2:
        return forfeit(present, legs=1)
    ranks = ranks_of(merits)
    placings = (
        Placing(rank, beaten, score) if score >= 0 else Placing(rank, 0.0)
        for rank, beaten, (score, _stars) in zip(
            ranks, opponents_beaten(ranks), merits, strict=True
        )
    )
    return Verdict(tuple(placings), forfeit(present, legs=1).absent)

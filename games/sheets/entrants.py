"""Who played in one row of results, and how each of them did."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from games.rules.errors import Malformed, quoted
from games.rules.matches import opponents_beaten, ranks_of
from games.rules.verdicts import MAX_SCORE
from games.rules.words import gettext as _
from games.sheets.cells import is_nobody, read_number, read_rank, read_text, written
from games.sheets.problems import Skipped
from games.sheets.result_columns import SEATS
from games.sheets.score_cells import Say, read_figures, read_flag, read_winners, require_played
from games.sheets.titles import Game

# More than any game seats, so that a fifth player is noticed.
KEYS = {
    kind: [f"{kind} {seat}" for seat in range(1, 10)] for kind in ("player", "score", "rank", "win")
}
SAYS_WHO_WON = frozenset(("result", "winner", "draw", "first won", *KEYS["win"]))
HAS_A_RESULT = SAYS_WHO_WON | {*KEYS["score"], *KEYS["rank"]}


class Entrant(NamedTuple):
    name: str
    game_points: float
    score: int | None


def seats_in(cells: Mapping[str, object]) -> list[int]:
    """From 0. A row without two players is skipped, unless a name has plainly been forgotten."""
    seats = [seat for seat, key in enumerate(KEYS["player"]) if key in cells]
    names = [str(cells[KEYS["player"][seat]]) for seat in seats]
    if (nobody := [*filter(is_nobody, names)]) and len(names) - len(nobody) < 2:
        raise Skipped(_("{0} is not a player, and a bye is not rated.").format(quoted(nobody[0])))
    for seat in range(len(SEATS)):
        if seat not in seats and (KEYS["score"][seat] in cells or KEYS["rank"][seat] in cells):
            text = _("there is a score or rank for player {0}, but no name.")
            raise Malformed(text.format(seat + 1))
    if len(seats) < 2:
        raise Skipped(_("it does not name two players."))
    return seats


class Outcome:
    """Of one row. Scores, ranks and a winner may each be given, and must agree."""

    def __init__(self, cells: Mapping[str, object], seats: list[int], say: Say) -> None:
        self.cells, self.say = cells, say
        self.names = [_name(cells[KEYS["player"][seat]]) for seat in seats]
        self.seats, self.all_seats = seats, seats
        if any(map(is_nobody, self.names)):
            nobody = next(filter(is_nobody, self.names))
            say(_("{0} is not a player, so only the others are rated.").format(quoted(nobody)))
            kept = [at for at, name in enumerate(self.names) if not is_nobody(name)]
            self.seats, self.names = [seats[at] for at in kept], [self.names[at] for at in kept]
        self.scores: list[float] = []
        # Places in `names`. With all of them, it is a draw.
        self.winners: set[int] = set()
        self.is_match_points = False

    def entrants(self, game: Game, years: range, score_order: str) -> tuple[Entrant, ...]:
        rules, variant = game
        if len(self.names) not in variant.seat_counts:
            counts = " or ".join(map(str, variant.seat_counts))
            text = _("{0} is for {1} players, and this has {2}.")
            raise Malformed(text.format(rules.title, counts, len(self.names)))
        self._read_scores()
        if not SAYS_WHO_WON.isdisjoint(self.cells):
            self._read_the_rest(years, score_order)
        return self._of_a_match(rules.legs) if rules.legs > 1 else self._of_a_table()

    def _each(self, kind: str) -> list[object]:
        """For every seat, or for none."""
        found = [self.cells.get(KEYS[kind][seat]) for seat in self.seats]
        if None not in found:
            return found
        for cell in filter(None, found):
            require_played(cell)
        if found.count(None) < len(found) and not self.cells.keys().isdisjoint(KEYS["win"]):
            self.say(_("not everyone has a score, so only who won is used."))
        elif found.count(None) < len(found):
            seat = self.seats[found.index(None)] + 1
            text = (
                _("player {0} has no score.") if kind == "score" else _("player {0} has no rank.")
            )
            raise Malformed(text.format(seat))
        return []

    def _read_scores(self) -> None:
        cells = self._each("score")
        try:
            self.scores = list(map(_score, cells))
        except Malformed:
            for cell in cells:
                require_played(cell)
            shares = list(map(read_flag, cells))
            if None in shares:
                raise
            self._name_winners(_best([each or 0 for each in shares]))

    def _read_the_rest(self, years: range, score_order: str) -> None:
        cells = self.cells
        flags = [cells.get(KEYS["win"][seat], 0) for seat in self.seats]
        shares = list(map(read_flag, flags))
        if None in shares:
            self._unreadable(flags[shares.index(None)])
        elif any(shares):
            self._name_winners(_best([each or 0 for each in shares]))
        for name in ("winner", "result"):
            if name in cells:
                self._read_cell(cells[name], name == "winner", years, score_order)
        is_drawn = "draw" in cells and read_flag(cells["draw"])
        if is_drawn or (cells.get("first won") and len(self.winners) < 2):
            self._name_winners(set(range(len(self.names))) if is_drawn else {0})

    def _read_cell(self, cell: object, is_winner: bool, years: range, score_order: str) -> None:
        figures = read_figures(cell, len(self.all_seats), score_order, years, self.say)
        figures = [figures[self.all_seats.index(seat)] for seat in self.seats] if figures else []
        is_first_said = self.cells.get("first won") or self.winners == {1}
        if len(figures) == 2 and is_first_said and _best(figures) == {int(not self.winners)}:
            self.say(_("the higher figure is taken to be the winner’s."))
            figures.reverse()
        if figures and self.scores:
            if sorted(figures) != sorted(self.scores):
                self._name_winners(_best(figures))
        elif figures:
            if not any(figures):
                raise Skipped(_("it has no result."))
            self.scores, self.is_match_points = figures, sum(figures) == 1
        elif winners := read_winners(cell, self.names, is_winner):
            self._name_winners(winners)
        else:
            if not self.scores:
                require_played(cell)
            self._unreadable(cell)

    def _unreadable(self, cell: object) -> None:
        if not (self.scores or self.winners or self.cells.get("first won")):
            text = _("{0} does not say who won. Give a player’s name, or a score such as 2-0.")
            raise Malformed(text.format(quoted(cell)))
        self.say(_("{0} does not say who won, so the other columns decide.").format(quoted(cell)))

    def _name_winners(self, winners: set[int]) -> None:
        if self.winners and not (winners <= self.winners or self.winners <= winners):
            raise Malformed(_("its columns name different winners."))
        self.winners = min(winners, self.winners or winners, key=len)

    def _require_agreement(self, merits: Sequence[float]) -> None:
        best, is_draw = _best(merits), len(self.winners) == len(merits)
        if not (len(best) > 1 if is_draw else self.winners <= best):
            raise Malformed(_("who won does not agree with the scores or ranks."))

    def _of_a_match(self, legs: int) -> tuple[Entrant, ...]:
        won = self.scores
        if not won:
            won = [legs * each for each in opponents_beaten(self._ranks())]
            self.say(_("with no score, a win counts as {0}–0 and a draw as 1–1.").format(legs))
        elif sum(won) == 1:
            won = [legs * each for each in won]
            self.say(_("1 and 0, or ½ each, are match points, and count as 2–0 or 1–1."))
        if sum(won) != legs or any(each % 1 for each in won):
            raise Malformed(_("the scores are legs won, so they must add up to {0}.").format(legs))
        if self.winners:
            self._require_agreement(won)
            if won[0] == won[1] and len(self.winners) == 1:
                self.say(_("it has a winner, but is rated on the legs won, which are level."))
        return tuple(Entrant(name, int(e), None) for name, e in zip(self.names, won, strict=True))

    def _of_a_table(self) -> tuple[Entrant, ...]:
        shown: list[int | None] = [None] * len(self.names)
        if self.is_match_points or self.scores == [0.5, 0.5]:
            self.say(_("1 and 0, or ½ each, say who won, and are not kept as scores."))
        elif self.scores:
            if odd := [each for each in self.scores if each % 1]:
                raise Malformed(_("the {0} {1} is not a whole number.").format(_("score"), odd[0]))
            shown = list(map(int, self.scores))
        return tuple(map(Entrant, self.names, opponents_beaten(self._ranks()), shown))

    def _ranks(self) -> list[int]:
        ranks = [read_rank(cell, len(SEATS)) for cell in self._each("rank")]
        merits = [float(-each) for each in ranks] or self.scores
        if not self.winners:
            if not merits:
                raise Skipped(_("it has no result."))
            return ranks_of(merits)
        if merits:
            self._require_agreement(merits)
            if self.winners < _best(merits):
                self.say(_("the scores are level, so the winner that is named comes first."))
        elif len(self.names) - len(self.winners) > 1:
            self.say(_("with only a winner, the others share the next place."))
        merits = merits or [0.0] * len(self.names)
        return ranks_of([(each, at in self.winners) for at, each in enumerate(merits)])


@lru_cache(maxsize=2**14, typed=True)
def _name(cell: object) -> str:
    return read_text(cell, _("name"))


@lru_cache(maxsize=1024, typed=True)
def _score(cell: object) -> float:
    return read_number(written(cell), _("score"), 0, MAX_SCORE)


def _best(merits: Sequence[float]) -> set[int]:
    return {at for at, each in enumerate(merits) if each == max(merits)}

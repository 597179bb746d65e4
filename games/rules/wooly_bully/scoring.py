"""Who won a game for two to four, and why."""

from dataclasses import dataclass

from games.rules.contract import Outcome, SeatResult
from games.rules.matches import ranks_of
from games.rules.wooly_bully.contest import PARTNERS, Contest
from games.rules.wooly_bully.survey import Region
from games.rules.wooly_bully.table import Table


@dataclass(frozen=True)
class Tally:
    field: Region | None
    bonus: int
    # A larger enclosed field that a wolf made worthless.
    lost_to_wolf: Region | None

    @property
    def sheep(self) -> int:
        return self.field.size if self.field else 0


def best_field(table: Table, colour: str, despite_wolves: bool = False) -> Region | None:
    enclosed = (each for each in table.fields if each.kind == colour and each.is_enclosed)
    counted = (each for each in enclosed if despite_wolves or each not in table.wolves_at)
    return max(counted, key=lambda field: field.size, default=None)


def tally(game: Contest, seat: int) -> Tally:
    field = best_field(game.table, game.colour(seat))
    largest = best_field(game.table, game.colour(seat), despite_wolves=True)
    was_lost = largest and largest.size > (field.size if field else 0)
    return Tally(field, dict(game.stopped).get(seat, 0), largest if was_lost else None)


def team_of(game: Contest, seat: int) -> list[int]:
    return [seat, (seat + 1) % 4 + 1] if game.setup.variant == PARTNERS else [seat]


def outcome(game: Contest) -> Outcome:
    tallies = {seat: tally(game, seat) for seat in game.seats}
    leavers = [seat for seat, _exit in game.left]
    merits = []
    for seat in game.seats:
        team = [tallies[each] for each in team_of(game, seat)]
        sheep = sum(each.sheep for each in team)
        stayed = leavers.index(seat) if seat in leavers else len(leavers)
        merits.append((stayed, sheep + sum(each.bonus for each in team), sheep))
    seats = tuple(map(SeatResult, ranks_of(merits), (merit[1] for merit in merits)))
    if game.is_conceded:
        return Outcome(seats, "Everyone else resigned or ran out of time", conceded=True)
    return Outcome(seats, "Nobody could lay a tile" if game.still_in else "Everyone has stopped")

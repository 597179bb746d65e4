"""The rounds of a round robin that are still to be paired."""

from collections.abc import Mapping
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from tournaments.models import Entry, Team
from tournaments.pairing.plans import Plan
from tournaments.pairing.situation import Situation, exchanged
from tournaments.queries.history import History
from tournaments.queries.teams import Teams


class ComingRound(NamedTuple):
    number: int
    starts_at: datetime | None
    plan: Plan


class Fixtures:
    """A slice works out only as many as it shows."""

    def __init__(self, history: History) -> None:
        self.history = history
        self._teams = Teams(history) if history.tournament.team_boards else None

    @property
    def competitors(self) -> Mapping[int, Entry | Team]:
        return self._teams.numbered if self._teams else self.history.entries

    def __getitem__(self, wanted: slice) -> list[ComingRound]:
        history, tournament = self.history, self.history.tournament
        paired, last = len(history.rounds), min(tournament.main_rounds, tournament.rounds_total)
        if not 0 < paired < last or tournament.is_over:
            return []
        situation = Situation(
            tournament.system.key,
            self._teams.table.cards if self._teams else history.cards,
            tuple(number for number, each in self.competitors.items() if each.is_playing),
            paired + 1,
            last - paired - 1,
            draw=exchanged(history.rounds[0].pool, history.rounds[0].swaps),
            fixtures=tournament.fixtures_ahead,
        )
        starts = dict(tournament.round_times.values_list("number", "starts_at"))
        plans = enumerate(tournament.system.fixtures(situation), start=paired + 1)
        return [
            ComingRound(n, starts.get(n), plan)
            for n, plan in islice(plans, wanted.start, wanted.stop)
        ]

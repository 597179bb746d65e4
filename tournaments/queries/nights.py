"""A drop-in night as it stands: who is playing, who is free, and who has paused."""

from datetime import datetime
from functools import cached_property

from django.db.models import QuerySet

from games.play.models import Match, Participant
from tournaments.models import Entry, Table, Tournament
from tournaments.pairing.lobby import Lobby, Waiter
from tournaments.queries.history import History, stored_card
from tournaments.queries.lists import kept_apart, listed_tables
from tournaments.standings.drop_in import total_of

LATEST_RESULTS = 12


class Night:
    def __init__(self, history: History) -> None:
        self.history, self.tournament = history, history.tournament

    @cached_property
    def seats(self) -> list[tuple[int, int, bool]]:
        """At the tables in play: each member's id, the table's number and whether it is online."""
        seated = Participant.objects.filter(
            match__table__in=self._unsettled, match__status=Match.Status.PLAYING
        )
        return list(seated.values_list("member", "match__table__number", "match__online"))

    @cached_property
    def at_a_table(self) -> set[int]:
        return {member for member, _number, _online in self.seats}

    @property
    def free(self) -> list[Entry]:
        """Whoever has waited longest first."""
        waiting = (each for each in self.history.entries.values() if each.free_since)
        return sorted(waiting, key=lambda each: (each.free_since, len(each.results)))

    @property
    def away(self) -> list[Entry]:
        entered = (each for each in self.history.entries.values() if each.is_playing)
        return [e for e in entered if not (e.checked_in or e.member_id in self.at_a_table)]

    @property
    def is_pairing(self) -> bool:
        tournament = self.tournament
        is_stopped = tournament.paused_at or tournament.is_cut_short
        return tournament.status == Tournament.Status.RUNNING and not is_stopped

    @property
    def boards_free(self) -> int | None:
        taken = {number for _member, number, online in self.seats if not online}
        return self.tournament.boards and max(0, self.tournament.boards - len(taken))

    def lobby(self, now: datetime) -> Lobby:
        tournament, free = self.tournament, self.free
        waiters = [
            Waiter(
                card := stored_card(each),
                (now - (each.free_since or now)).total_seconds(),
                total_of(card, tournament.best_results).value,
                tournament.online and each.member.can_play_online,
            )
            for each in free
        ]
        waits = (tournament.online_wait, tournament.hall_wait, tournament.longest_wait)
        return Lobby(
            waiters,
            len(self.at_a_table),
            self.boards_free,
            tournament.table_size,
            kept_apart(tournament, {each.number or 0: each for each in free}),
            *(each.total_seconds() for each in waits),
        )

    def reasons(self, now: datetime) -> dict[int, str]:
        """Why each who is free has no table, by starting number."""
        lobby, found = self.lobby(now), {}
        for each in lobby.free:
            reason = lobby.why_waiting(each)
            is_on_request = not (self.tournament.pairs_itself or each.can_be_online)
            found[each.number] = "organiser" if reason == "next" and is_on_request else reason
        return found

    @cached_property
    def tables(self) -> list[Table]:
        """Those in play."""
        in_play = self._unsettled.filter(match__status=Match.Status.PLAYING)
        return self._in_full(listed_tables().filter(pk__in=in_play.values("pk")))

    @cached_property
    def latest(self) -> list[Table]:
        """The results that came in last."""
        ended = Table.objects.filter(round__in=self.history.rounds, is_settled=True)
        order = ("-match__ended_at", "-pk")
        last = list(ended.order_by(*order).values_list("pk", flat=True)[:LATEST_RESULTS])
        return self._in_full(listed_tables().filter(pk__in=last).order_by(*order))

    @property
    def _unsettled(self) -> QuerySet[Table]:
        return Table.objects.filter(round__in=self.history.rounds, is_settled=False)

    def _in_full(self, tables: QuerySet[Table]) -> list[Table]:
        for table in (listed := list(tables)):
            table.round = self.history.rounds[0]
        return listed

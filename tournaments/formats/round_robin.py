from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.rules.errors import Refused
from games.rules.words import gettext as _
from tournaments.formats.contract import Format, Settings
from tournaments.formats.swapping import swap_places
from tournaments.pairing.completion import next_pairs
from tournaments.pairing.plans import Breach, Note, Plan, Rest, Seating
from tournaments.pairing.reasons import withdrawals
from tournaments.pairing.round_robin import berger_round, rounds_in_cycle
from tournaments.pairing.situation import Situation, System
from tournaments.pairing.tables import order_seats
from tournaments.standings.cards import Card, Kind, Line


class RoundRobin(Format):
    has_draw = takes_tiebreaks = takes_teams = True
    seats_more_than_two = False

    def __init__(self, key: System, cycles: int) -> None:
        self.key, self.cycles = key, cycles

    def check(self, settings: Settings) -> None:
        super().check(settings)
        if settings.table_size > 2:
            raise Refused(_("A round robin is for two at a table."))

    def length(self, settings: Settings, field: int) -> int:
        return self.cycles * rounds_in_cycle(field)

    def pair(self, situation: Situation, give_way: Breach = Breach.SECOND_BYE) -> Plan:
        if given := self._as_given(situation):
            return given
        if self._has_followed_berger(situation):
            return _plan(self._scheduled(situation, situation.round), situation)
        return self._completed(situation)

    def fixtures(self, situation: Situation) -> Iterator[Plan]:
        is_berger, last = (
            not situation.fixtures and self._has_followed_berger(situation),
            situation.round + situation.rounds_after,
        )
        for number in range(situation.round, last + 1):
            if is_berger:
                yield _plan(self._scheduled(situation, number), situation)
            else:
                yield (plan := self.pair(situation))
                situation = _once_paired(situation, plan)

    def swap(self, plan: Plan, one: int, other: int, situation: Situation) -> Plan:
        return swap_places(self, plan, one, other, situation)

    def usual_tiebreaks(self, first: str) -> list[str]:
        return [first, "DE", "SB"]

    def _as_given(self, situation: Situation) -> Plan | None:
        """Unless someone left before the start, and so was never in the draw."""
        everyone = {n for pairs in situation.fixtures.values() for pair in pairs for n in pair}
        pairs = situation.fixtures.get(situation.round)
        if not pairs or not everyone <= set(situation.draw):
            return None
        seated = {player for pair in pairs for player in pair}
        return _plan([*pairs, *((n,) for n in situation.draw if n not in seated)], situation)

    def _scheduled(self, situation: Situation, number: int) -> list[tuple[int, ...]]:
        draw = situation.draw
        pairs = berger_round(len(draw), number, self.cycles)
        return [tuple(draw[place - 1] for place in pair if place <= len(draw)) for pair in pairs]

    def _has_followed_berger(self, situation: Situation) -> bool:
        """An imported round robin may have used another order."""
        return all(
            set(situation.cards[player].lines[number - 1].opponents) <= set(pair)
            for number in range(1, situation.round)
            for pair in self._scheduled(situation, number)
            for player in pair
        )

    def _completed(self, situation: Situation) -> Plan:
        cards = {number: situation.cards[number] for number in situation.draw}
        pairs, to_follow = next_pairs(cards, self.cycles)
        seated = {player for pair in pairs for player in pair}
        scheduled = [_in_seat_order(pair, situation) for pair in pairs]
        plan = _plan(scheduled + [(each,) for each in cards if each not in seated], situation)
        # A file that asks for fewer rounds than it takes for all to meet gets no more.
        if situation.round + situation.rounds_after < self.cycles * rounds_in_cycle(len(cards)):
            return plan
        return replace(plan, extra_rounds=max(0, to_follow - situation.rounds_after))


def _once_paired(situation: Situation, plan: Plan) -> Situation:
    lines = {each.player: Line(each.kind) for each in plan.rests} | {
        player: Line(Kind.PLAYED, opponents=(table.players[2 - seat],), seat=seat)
        for table in plan.tables
        for seat, player in enumerate(table.players, start=1)
    }
    cards = {n: Card(n, (*situation.cards[n].lines, lines[n])) for n in situation.draw}
    after = situation.rounds_after - 1
    return replace(situation, cards=cards, round=situation.round + 1, rounds_after=after)


def _in_seat_order(pair: tuple[int, ...], situation: Situation) -> tuple[int, ...]:
    """A second meeting reverses the first."""
    cards = [situation.cards[each] for each in pair]
    for line in reversed(cards[0].lines):
        if line.opponents == pair[1:]:
            return pair[::-1] if line.seat == 1 else pair
    return order_seats(cards)


def _plan(scheduled: Sequence[tuple[int, ...]], situation: Situation) -> Plan:
    resting = [pair[0] for pair in scheduled if len(pair) == 1]
    # If an imported file scored its first round off, everyone's is worth the same.
    first = (each for card in situation.cards.values() for each in card.lines[:1])
    scored = next((each for each in first if each.kind is Kind.BYE), None)
    rests = (
        Rest(player, Kind.BYE, scored.share, Note("rest", (player,)))
        if scored and not situation.cards[player].of_kind(Kind.BYE)
        else Rest(player, Kind.REST, 0, Note("rest" if len(resting) == 1 else "wait", (player,)))
        for player in resting
    )
    return Plan(
        tuple(Seating(pair, withdrawals(pair, situation)) for pair in scheduled if len(pair) == 2),
        tuple(rests),
    )

"""Plans the next round of any format, and applies an organiser's swaps to a plan."""

from collections.abc import Sequence
from dataclasses import replace

from games.rules.errors import Refused
from games.rules.words import gettext as _
from tournaments.pairing import reasons
from tournaments.pairing.completion import next_pairs
from tournaments.pairing.knockout import bracket_for, resolve
from tournaments.pairing.plans import Breach, Note, Plan, Rest, Seating
from tournaments.pairing.round_robin import berger_round, rounds_in_cycle
from tournaments.pairing.situation import Situation, System, exchanged
from tournaments.pairing.swiss import pair_round
from tournaments.pairing.tables import order_seats, seat_tables
from tournaments.standings.cards import Kind


def plan_round(situation: Situation, give_way: Breach = Breach.SECOND_BYE) -> Plan:
    if situation.system is System.KNOCKOUT:
        return _knockout(situation)
    if situation.system is System.SWISS:
        return _swiss(situation, give_way)
    if _has_followed_berger(situation):
        return _round_robin(_scheduled(situation, situation.round), situation)
    return _completed(situation)


def swap(plan: Plan, one: int, other: int, situation: Situation) -> Plan:
    """Exchange two players: at different tables, with the bye, or for each other's seat."""
    movable = {player for table in plan.tables for player in table.players}
    movable |= {rest.player for rest in plan.rests if rest.kind is not Kind.REQUESTED}
    if one == other or not {one, other} <= movable:
        raise Refused(_("Choose two different players who are in this round's pairing."))
    if situation.system is not System.SWISS:
        if situation.round > 1:
            raise Refused(
                _("The draw was fixed in the first round, and this round follows from it.")
            )
        swaps = (*plan.swaps, tuple(map(exchanged(situation.draw, plan.swaps).index, (one, other))))
        redrawn = plan_round(replace(situation, draw=exchanged(situation.draw, swaps)))
        return replace(redrawn, swaps=swaps)  # type: ignore[arg-type]
    stand_in = {one: other, other: one}
    tables, rests = list(plan.tables), list(plan.rests)
    for index, table in enumerate(tables):
        players = tuple(stand_in.get(player, player) for player in table.players)
        if players != table.players:
            tables[index] = Seating(players, reasons.by_hand(players, situation))
    for index, rest in enumerate(rests):
        if rest.player in stand_in:
            player = stand_in[rest.player]
            code = "chosen-second-bye" if situation.cards[player].of_kind(Kind.BYE) else "by-hand"
            rests[index] = replace(rest, player=player, note=Note(code, (player,)))
    return Plan(tuple(tables), tuple(rests))


def _swiss(situation: Situation, give_way: Breach) -> Plan:
    cards = [situation.cards[each] for each in situation.active if each not in situation.requested]
    rests = [
        Rest(player, Kind.REQUESTED, share, Note("requested", (player,)))
        for player, share in situation.requested.items()
    ]
    if situation.table_size > 2:
        tables = seat_tables(cards, situation.table_size, situation.apart)
    else:
        pairing = pair_round(cards, situation.rounds_after, situation.apart, give_way)
        tables = list(pairing.boards)
        if pairing.bye:
            rests.insert(0, reasons.bye_for(pairing.bye, situation))
    return Plan(reasons.explained(tables, situation), tuple(rests))


def _scheduled(situation: Situation, number: int) -> list[tuple[int, ...]]:
    draw = situation.draw
    pairs = berger_round(len(draw), number, _cycles(situation))
    return [tuple(draw[place - 1] for place in pair if place <= len(draw)) for pair in pairs]


def _cycles(situation: Situation) -> int:
    return 2 if situation.system is System.DOUBLE_ROUND_ROBIN else 1


def _has_followed_berger(situation: Situation) -> bool:
    """An imported round robin may have used another order."""
    return all(
        set(situation.cards[player].lines[number - 1].opponents) <= set(pair)
        for number in range(1, situation.round)
        for pair in _scheduled(situation, number)
        for player in pair
    )


def _completed(situation: Situation) -> Plan:
    cards = {number: situation.cards[number] for number in situation.draw}
    pairs, to_follow = next_pairs(cards, _cycles(situation))
    seated = {player for pair in pairs for player in pair}
    scheduled = [_in_seat_order(pair, situation) for pair in pairs]
    plan = _round_robin(scheduled + [(each,) for each in cards if each not in seated], situation)
    # A file that asks for fewer rounds than it takes for all to meet gets no more.
    full_length = _cycles(situation) * rounds_in_cycle(len(cards))
    if situation.round + situation.rounds_after < full_length:
        return plan
    return replace(plan, extra_rounds=max(0, to_follow - situation.rounds_after))


def _in_seat_order(pair: tuple[int, ...], situation: Situation) -> tuple[int, ...]:
    """A second meeting reverses the first."""
    cards = [situation.cards[each] for each in pair]
    for line in reversed(cards[0].lines):
        if line.opponents == pair[1:]:
            return pair[::-1] if line.seat == 1 else pair
    return order_seats(cards)


def _round_robin(scheduled: Sequence[tuple[int, ...]], situation: Situation) -> Plan:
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
        tuple(Seating(pair, _withdrawals(pair, situation)) for pair in scheduled if len(pair) == 2),
        tuple(rests),
    )


def _knockout(situation: Situation) -> Plan:
    bracket = bracket_for(len(situation.draw), situation.table_size, situation.third_place)
    tables, rests = [], []
    for tie in resolve(bracket, situation.draw, situation.finishes)[situation.round - 1]:
        if len(tie.seated) > 1:
            players = order_seats([situation.cards[player] for player in tie.seated])
            tables.append(Seating(players, _withdrawals(players, situation), tie.slot))
        elif tie.seated:
            rests.append(walkover(tie.seated[0], situation.round))
    return Plan(tuple(tables), tuple(rests))


def walkover(player: int, round_of_knockout: int) -> Rest:
    code = "seeded-bye" if round_of_knockout == 1 else "unopposed"
    return Rest(player, Kind.BYE, 1, Note(code, (player,)))


def _withdrawals(players: tuple[int, ...], situation: Situation) -> tuple[Note, ...]:
    return tuple(Note("withdrawn", (each,)) for each in players if each not in situation.active)

"""Plans the next round of any format, and applies an organiser's swaps to a plan."""

from dataclasses import replace

from games.rules.errors import Refused
from games.rules.words import gettext as _
from tournaments.pairing import reasons
from tournaments.pairing.knockout import bracket_for, resolve
from tournaments.pairing.plans import Breach, Note, Plan, Rest, Seating
from tournaments.pairing.round_robin import berger_round
from tournaments.pairing.situation import Situation, System, exchanged
from tournaments.pairing.swiss import pair_round
from tournaments.pairing.tables import order_seats, seat_tables
from tournaments.standings.cards import Kind


def plan_round(situation: Situation, give_way: Breach = Breach.SECOND_BYE) -> Plan:
    if situation.system is System.KNOCKOUT:
        return _knockout(situation)
    if situation.system is not System.SWISS and _has_followed_berger(situation):
        return _round_robin(situation)
    return _swiss(situation, give_way)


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
    draw, cycles = situation.draw, 2 if situation.system is System.DOUBLE_ROUND_ROBIN else 1
    pairs = berger_round(len(draw), number, cycles)
    return [tuple(draw[place - 1] for place in pair if place <= len(draw)) for pair in pairs]


def _has_followed_berger(situation: Situation) -> bool:
    """An imported round robin may have used another order, and is then paired to avoid repeats."""
    return all(
        situation.cards[pair[0]].lines[number - 1].opponents in ((), pair[1:])
        for number in range(1, situation.round)
        for pair in _scheduled(situation, number)
    )


def _round_robin(situation: Situation) -> Plan:
    scheduled = _scheduled(situation, situation.round)
    resting = [pair[0] for pair in scheduled if len(pair) == 1]
    return Plan(
        tuple(Seating(pair, _withdrawals(pair, situation)) for pair in scheduled if len(pair) == 2),
        tuple(Rest(player, Kind.REST, 0, Note("rest", (player,))) for player in resting),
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

from tournaments.formats.contract import Format, Settings
from tournaments.formats.swapping import swap_places
from tournaments.pairing.knockout import bracket_for, resolve
from tournaments.pairing.plans import Breach, Plan, Seating
from tournaments.pairing.reasons import walkover, withdrawals
from tournaments.pairing.situation import Situation, System
from tournaments.pairing.tables import order_seats


class Knockout(Format):
    key = System.KNOCKOUT
    has_draw = is_bracket = True

    def length(self, settings: Settings, field: int) -> int:
        return 0

    def pair(self, situation: Situation, give_way: Breach = Breach.SECOND_BYE) -> Plan:
        bracket = bracket_for(len(situation.draw), situation.table_size, situation.third_place)
        tables, rests = [], []
        for tie in resolve(bracket, situation.draw, situation.finishes)[situation.round - 1]:
            if len(tie.seated) > 1:
                players = order_seats([situation.cards[player] for player in tie.seated])
                tables.append(Seating(players, withdrawals(players, situation), tie.slot))
            elif tie.seated:
                rests.append(walkover(tie.seated[0], situation.round))
        return Plan(tuple(tables), tuple(rests))

    def swap(self, plan: Plan, one: int, other: int, situation: Situation) -> Plan:
        return swap_places(self, plan, one, other, situation)

from tournaments.formats.contract import Format, Settings
from tournaments.formats.swapping import swap_seats
from tournaments.pairing import reasons
from tournaments.pairing.plans import Breach, Plan
from tournaments.pairing.round_robin import rounds_in_cycle
from tournaments.pairing.situation import Situation, System
from tournaments.pairing.swiss import pair_round
from tournaments.pairing.tables import seat_tables


class Swiss(Format):
    key = System.SWISS
    takes_length = takes_tiebreaks = takes_teams = True

    def length(self, settings: Settings, field: int) -> int:
        if settings.table_size > 2:
            return settings.rounds_planned
        # No more than it takes for everyone to meet everyone.
        return max(1, min(settings.rounds_planned, rounds_in_cycle(field)))

    def pair(self, situation: Situation, give_way: Breach = Breach.SECOND_BYE) -> Plan:
        cards = [situation.cards[each] for each in situation.to_pair]
        rests = reasons.requested_byes(situation)
        if situation.table_size > 2:
            tables = seat_tables(cards, situation.table_size, situation.apart)
        else:
            pairing = pair_round(cards, situation.rounds_after, situation.apart, give_way)
            tables = list(pairing.boards)
            if pairing.bye:
                rests.insert(0, reasons.bye_for(pairing.bye, situation))
        return Plan(reasons.explained(tables, situation), tuple(rests))

    def swap(self, plan: Plan, one: int, other: int, situation: Situation) -> Plan:
        return swap_seats(plan, one, other, situation)

    def usual_tiebreaks(self, first: str) -> list[str]:
        return [first, "BH"]

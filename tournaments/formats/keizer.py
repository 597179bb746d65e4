from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations

from games.rules.errors import Refused
from games.rules.words import gettext as _
from tournaments.formats.contract import Format, Settings
from tournaments.formats.swapping import swap_seats
from tournaments.pairing.neighbours import pair_neighbours, seat_neighbours
from tournaments.pairing.plans import Breach, Note, Plan, Rest, Seating
from tournaments.pairing.reasons import requested_byes
from tournaments.pairing.situation import Situation, System
from tournaments.pairing.tables import order_seats
from tournaments.standings.cards import Card, Event, Kind
from tournaments.standings.keizer import Figures, is_bye, keizer_standings
from tournaments.standings.ranking import Standing

MOST_ROUNDS = 60


class Keizer(Format):
    key = System.KEIZER
    is_open_ended = pairs_who_is_here = weighs_results = True

    def check(self, settings: Settings) -> None:
        super().check(settings)
        if settings.window_days:
            raise Refused(
                _("A Keizer pairs those who have come, so its rounds are played at once.")
            )
        if settings.scoring != "match":
            raise Refused(_("A Keizer weighs match points, and cannot rank on game points."))

    def length(self, settings: Settings, field: int) -> int:
        return MOST_ROUNDS

    def figures(self, settings: Settings) -> Figures:
        return Figures(
            Fraction(settings.top_value_factor).limit_denominator(100),
            settings.bye_twelfths,
            settings.absence_twelfths,
            settings.absences_counted,
            settings.opponents_avoided,
        )

    def pair(self, situation: Situation, give_way: Breach = Breach.SECOND_BYE) -> Plan:
        cards, figures, here = situation.cards, situation.figures or Figures(), {*situation.to_pair}
        everyone = (each.card.number for each in keizer_standings(cards, figures))
        order = [number for number in everyone if number in here]
        avoided, rests = _recent_opponents(cards, figures.recent), requested_byes(situation)
        if situation.table_size > 2:
            tables = seat_neighbours(order, avoided, situation.apart, situation.table_size)
        else:
            if len(order) % 2:
                bye = min(reversed(order), key=lambda each: sum(map(is_bye, cards[each].lines)))
                order.remove(bye)
                rests.insert(0, Rest(bye, Kind.BYE, 1, Note("fewest-byes", (bye,))))
            tables = pair_neighbours(order, avoided, situation.apart)

        def seating(table: tuple[int, ...]) -> Seating:
            pairs = list(combinations(table, 2))
            notes = [Note(Breach.APART, each) for each in pairs if situation.apart.forbids(*each)]
            notes += [Note("recent", each) for each in pairs if each[1] in avoided[each[0]]]
            return Seating(order_seats([cards[each] for each in table]), tuple(notes))

        return Plan(tuple(map(seating, tables)), tuple(rests))

    def swap(self, plan: Plan, one: int, other: int, situation: Situation) -> Plan:
        return swap_seats(plan, one, other, situation)

    def standings(
        self, event: Event, tiebreaks: Sequence[str], settings: Settings
    ) -> list[Standing]:
        return keizer_standings(event.cards, self.figures(settings))


def _recent_opponents(cards: Mapping[int, Card], matches: int) -> Mapping[int, set[int]]:
    """Of either's last few matches."""
    found = defaultdict(set)
    for number, card in cards.items():
        for line in card.of_kind(Kind.PLAYED)[::-1][:matches]:
            for opponent in line.opponents:
                found[number].add(opponent)
                found[opponent].add(number)
    return found

from collections.abc import Sequence

from games.rules.errors import Refused
from games.rules.words import gettext as _
from tournaments.formats.contract import Format, Settings
from tournaments.formats.swapping import swap_seats
from tournaments.pairing.drop_in import pair_free
from tournaments.pairing.lobby import Lobby, Waiter
from tournaments.pairing.plans import Breach, Plan, Seating
from tournaments.pairing.situation import Situation, System
from tournaments.standings.cards import Event
from tournaments.standings.drop_in import MATCHES, OPPOSITION, drop_in_standings
from tournaments.standings.ranking import Standing


class DropIn(Format):
    key = System.DROP_IN
    has_rounds = False
    is_open_ended = pairs_who_is_here = True

    def check(self, settings: Settings) -> None:
        super().check(settings)
        if settings.cut or settings.window_days:
            raise Refused(
                _("A drop-in night has no rounds, so it has no top cut and is no league.")
            )

    def length(self, settings: Settings, field: int) -> int:
        """All its tables are stored as one round."""
        return 1

    def pair(self, situation: Situation, give_way: Breach = Breach.SECOND_BYE) -> Plan:
        """Its figures are the lobby. Without one, everyone has just come."""
        cards = (situation.cards[each] for each in situation.to_pair)
        lobby = situation.figures or Lobby(
            [Waiter(card, 0, card.points) for card in cards],
            table_size=situation.table_size,
            apart=situation.apart,
        )
        return Plan(tuple(map(Seating, pair_free(lobby))))

    def swap(self, plan: Plan, one: int, other: int, situation: Situation) -> Plan:
        return swap_seats(plan, one, other, situation)

    def usual_tiebreaks(self, first: str) -> list[str]:
        return [MATCHES, OPPOSITION]

    def standings(
        self, event: Event, tiebreaks: Sequence[str], settings: Settings
    ) -> list[Standing]:
        return drop_in_standings(event.cards, settings.best_results)

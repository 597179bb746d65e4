"""Plans the next round of any format, and applies an organiser's swaps to a plan."""

from games.rules.errors import Refused
from games.rules.words import gettext as _
from tournaments.formats.catalogue import FORMATS
from tournaments.pairing.plans import Breach, Plan
from tournaments.pairing.reasons import walkover
from tournaments.pairing.situation import Situation
from tournaments.standings.cards import Kind

__all__ = ["plan_round", "swap", "walkover"]


def plan_round(situation: Situation, give_way: Breach = Breach.SECOND_BYE) -> Plan:
    return FORMATS[situation.system].pair(situation, give_way)


def swap(plan: Plan, one: int, other: int, situation: Situation) -> Plan:
    """Exchange two players: at different tables, with the bye, or for each other's seat."""
    movable = {player for table in plan.tables for player in table.players}
    movable |= {rest.player for rest in plan.rests if rest.kind is not Kind.REQUESTED}
    if one == other or not {one, other} <= movable:
        raise Refused(_("Choose two different players who are in this round's pairing."))
    return FORMATS[situation.system].swap(plan, one, other, situation)

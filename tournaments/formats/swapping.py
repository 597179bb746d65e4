"""The two things that an organiser's swap in a preview can mean."""

from dataclasses import replace

from games.rules.errors import Refused
from games.rules.words import gettext as _
from tournaments.formats.contract import Format
from tournaments.pairing import reasons
from tournaments.pairing.plans import Note, Plan, Seating
from tournaments.pairing.situation import Situation, exchanged
from tournaments.standings.cards import Kind


def swap_seats(plan: Plan, one: int, other: int, situation: Situation) -> Plan:
    """At different tables, with the bye, or for each other's seat."""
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


def swap_places(format_: Format, plan: Plan, one: int, other: int, situation: Situation) -> Plan:
    """In the draw, from which every round follows."""
    if situation.round > 1:
        raise Refused(_("The draw was fixed in the first round, and this round follows from it."))
    draw = exchanged(situation.draw, plan.swaps)
    swaps = (*plan.swaps, (draw.index(one), draw.index(other)))
    redrawn = format_.pair(replace(situation, draw=exchanged(situation.draw, swaps)))
    return replace(redrawn, swaps=swaps)

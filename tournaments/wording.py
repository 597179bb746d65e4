"""Results, pairing notes and tie-breaks in words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.players.templatetags.club import points
from games.rules.verdicts import Verdict
from tournaments.standings.prizes import Reason

SHEETS = {
    "tables": _("Pairings by table"),
    "names": _("Pairings by name"),
    "slips": _("Result slips"),
    "standings": _("Standings"),
    "prizes": _("Prizes"),
}
TIEBREAK_NAMES = {
    "GP": _("Game points"),
    "BH": _("Buchholz"),
    "BH/C1": _("Buchholz cut 1"),
    "SB": _("Sonneborn-Berger"),
    "PS": _("Progressive score"),
    "WIN": _("Wins"),
    "DE": _("Direct encounter"),
    "SHEEP": _("Sheep"),
}
# Those that a format brings, and nobody chooses.
OWN_TIEBREAK_NAMES = {
    "MP": _("Matches played"),
    "OMP": _("Opponents’ mean points"),
    "BP": _("Board points"),
    "BC": _("Board count"),
}
# Short enough for a column on a phone.
TIEBREAK_HEADINGS = {
    "GP": _("Game points"),
    "BH": _("Buchholz"),
    "BH/C1": _("Buchholz cut"),
    "SB": _("Sonn. Berger"),
    "PS": _("Progr. score"),
    "WIN": _("Wins"),
    "DE": _("Head to head"),
    "SHEEP": _("Sheep"),
    "MP": _("Matches"),
    "OMP": _("Opp. points"),
    "BP": _("Board points"),
    "BC": _("Board count"),
}
WAITING = {
    "alone": _("Nobody whom you can play is free yet. You’ll be paired as soon as someone is."),
    "boards": _("Every board is in use. Whoever has waited longest gets the next."),
    "last-opponent": _("Only those whom you have just played are free. Someone new may be, soon."),
    "third": _("A table needs a third player. If nobody comes soon, you’ll play as two."),
    "organiser": _("You’re free. The organiser pairs the next tables."),
    "next": _("You’re free, and will be paired in a moment."),
}
TIEBREAK_MEANINGS = {
    "MP": _("Of those level on points, whoever needed fewer comes first."),
    "OMP": _("The mean of the points that their opponents have now."),
    "GP": _("Legs won, or at a table the opponents beaten."),
    "BH": _("The opponents’ points added up. At a table, each round counts their mean."),
    "BH/C1": _(
        "Buchholz without one round: the weakest that the player missed, or else the weakest."
    ),
    "SB": _("Each opponent’s points, times the points scored against them."),
    "PS": _("The running total after each round, added up."),
    "WIN": _("Rounds won outright, with or without play."),
    "DE": _("The place among the tied players by their own matches; 0 if that settles nothing."),
    "SHEEP": _("The scores of all games added up, stopping bonuses included."),
}
NOTES = {
    "bye": _(
        "The field is odd. {0} stands lowest of those who can be spared and have had the "
        "fewest free wins and missed rounds."
    ),
    "fewest-byes": _("An odd number have come. {0} stands lowest of those with the fewest byes."),
    "recent": _("{0} and {1} met lately, but no pairing of those who have come avoids that."),
    "second-bye": _("{0} has had a bye, but no legal pairing exists."),
    "requested": _("{0} asked to sit this round out."),
    "rest": _("The field is odd, so everyone has a round off."),
    "wait": _("The earlier rounds leave {0} no opponent who is free in this one."),
    "seeded-bye": _("The bracket is not full, so the best seeds skip its first round."),
    "unopposed": _("Nobody came through to meet {0}."),
    "float-odd": _("{0} floats down to {1}: an odd number have that score or more."),
    "float-blocked": _(
        "{0} floats down to {1}: pairing within the score group would break a rule, now or "
        "in a later round."
    ),
    "mixed-table": _(
        "{0} came with more points than {1}: equal scores could not fill this table without "
        "more repeats."
    ),
    "repeat": _("{0} and {1} have met before, but no legal pairing exists."),
    "meet-again": _("{0} and {1} meet again: no seating with fewer repeats was found."),
    "apart": _("{0} and {1} are to be kept apart, but no legal pairing exists."),
    "withdrawn": _("{0} has withdrawn, and forfeits."),
    "empty-board": _("The other team has left the board of {0} empty."),
    "seated-by-hand": _("Seated by an organiser."),
    "by-hand": _("Changed by an organiser."),
    "chosen-repeat": _("{0} and {1} have met before."),
    "chosen-apart": _("{0} and {1} were to be kept apart."),
    "chosen-second-bye": _("An organiser gave {0} a second bye."),
    "imported": _("As in the imported file."),
}


def explain(notes: Iterable[Sequence[Any]], entries: Mapping[int, object]) -> list[str]:
    return [str(NOTES[code]).format(*(entries[n] for n in players)) for code, players in notes]


def how_awarded(reason: Reason, winners: int) -> str:
    """Nothing where the points alone decided."""
    said: list[object] = [
        _("Someone placed higher takes a better prize instead.")
    ] * reason.is_passed_down
    if reason.is_taken_in:
        said.append(_("Shared, together with the prize above it."))
    elif winners > 1:
        said.append(_("Shared, since no tie-break separates them."))
    if reason.points is not None:
        name = (TIEBREAK_NAMES | OWN_TIEBREAK_NAMES).get(reason.tiebreak)
        if name:
            text = _(
                "Level with the next on %(points)s. "
                "%(tiebreak)s decides: %(ahead)s against %(behind)s."
            )
        elif reason.tiebreak:
            text = _("Level with the next on %(points)s, with better places in the events.")
        else:
            text = _("Level with the next on %(points)s, with the better starting number.")
        ahead, behind = map(points, reason.figures or (0, 0))
        figures = {"points": points(reason.points), "ahead": ahead, "behind": behind}
        said.append(text % (figures | {"tiebreak": name}))
    return " ".join(map(str, said))


def describe(verdict: Verdict | None, names: Sequence[object]) -> str:
    if verdict is None:
        return str(_("no result"))
    if verdict.is_void:
        return str(_("void"))
    parts = []
    for position, (name, placing) in enumerate(zip(names, verdict.placings, strict=True), start=1):
        figure = points(placing.figure)
        if position in verdict.absent:
            figure = str(_("forfeit"))
        elif verdict.wins_tie(position):
            figure += str(_(" (wins the tie)"))
        parts.append(f"{name} {figure}")
    return ", ".join(parts)

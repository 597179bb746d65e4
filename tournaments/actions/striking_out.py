"""Leaving a round robin's early leaver out of the standings, as FIDE's regulations do."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.players.models import Member
from games.rules.errors import Refused
from tournaments.actions.common import lock_as_organiser, log, refresh_entrants
from tournaments.actions.entries import entry_of
from tournaments.actions.progress import settle
from tournaments.actions.telling import players_of, tell_entrants
from tournaments.models import Entry, Tournament
from tournaments.queries.history import History
from tournaments.standings.cards import Kind


@transaction.atomic
def strike_out(
    tournament_id: int, member: Member, is_struck: bool, by: Member, now: datetime
) -> None:
    """Or restore their results. Either way the matches that they played stay rated."""
    tournament = lock_as_organiser(tournament_id, by)
    entry, history = entry_of(tournament, member), History(tournament)
    if entry.is_struck_out == is_struck:
        return
    if tournament.status == Tournament.Status.CANCELLED or history.knockout_rounds:
        raise Refused(_("It is too late to change which results count."), "too-late")
    if is_struck and (reason := why_not_strike_out(history, entry)):
        raise Refused(reason)
    entry.is_struck_out = is_struck
    if is_struck:
        entry.status = Entry.Status.WITHDRAWN
    entry.save()
    text = (
        _("Struck out the results of %(name)s.")
        if is_struck
        else _("Restored the results of %(name)s.")
    )
    log(tournament, by, now, text, name=member)
    kind = "not-counted" if is_struck else "counted"
    tell_entrants(tournament, {member, *players_of(tournament)}, kind, now, by, who=member.name)
    settle(tournament.pk, now)
    refresh_entrants(tournament)


def why_not_strike_out(history: History, entry: Entry) -> str:
    """Empty if they can be."""
    tournament = history.tournament
    if tournament.team_boards:
        return str(_("In a team event, change the squad or its line-up instead."))
    if not tournament.system.cycles or entry.number is None or not history.rounds:
        return str(_("Only a player in a round robin that has started can be struck out."))
    if entry.is_playing and not tournament.is_over:
        return _("Withdraw %(name)s first.") % {"name": entry}
    card = history.cards[entry.number]
    if card.of_kind(Kind.IN_PLAY):
        return _("%(name)s has a match to finish first.") % {"name": entry}
    played, due = (
        len(card.of_kind(Kind.PLAYED)),
        tournament.system.cycles * (len(history.entries) - 1),
    )
    if 2 * played >= due:
        text = _("%(name)s played %(played)d of %(due)d matches, which is not under half.")
        return text % {"name": entry, "played": played, "due": due}
    return ""

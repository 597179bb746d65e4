"""A captain's choice of who plays in the next round."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.notices.actions.telling import send
from games.notices.models import Notice
from games.players.models import Member
from games.players.permissions import Forbidden
from games.players.times import when
from games.rules.errors import Refused
from tournaments.actions.common import lock, log, require_unfinished
from tournaments.actions.timetable import ONE_SITTING
from tournaments.models import Team, Tournament
from tournaments.pairing.line_ups import is_in_order
from tournaments.queries.lists import runs_desk
from tournaments.queries.teams import line_up_deadline, squad_of


def lock_for_captain(team_id: int, by: Member) -> tuple[Tournament, Team]:
    """Or for whoever runs the desk."""
    found = Team.objects.filter(pk=team_id)
    tournament = lock(found.values_list("tournament", flat=True).first() or 0)
    if (team := found.first()) is None:
        raise Refused(_("That team has been removed."), "gone")
    if team.captain_id != by.pk and not runs_desk(by, tournament.pk):
        raise Forbidden(_("Only the team’s captain or the desk can do that."))
    require_unfinished(tournament)
    return tournament, team


@transaction.atomic
def give_line_up(
    team_id: int,
    players: Sequence[int | None],
    by: Member,
    now: datetime,
    for_round: int | None = None,
) -> bool:
    """An entry's id for each board, or None. It returns whether they are in the squad's order."""
    tournament, team = lock_for_captain(team_id, by)
    paired = tournament.rounds.count()
    if paired and (paired >= tournament.rounds_total or paired >= (for_round or paired + 1)):
        text = _("That round has been paired. You can still call up a reserve.")
        raise Refused(text, "too-late")
    deadline = line_up_deadline(tournament)
    if deadline and now > deadline and not runs_desk(by, tournament.pk):
        text = _(
            "Line-ups were due by %(time)s. Once the round is paired you can call up a reserve."
        )
        raise Refused(text % {"time": when(deadline)}, "too-late")
    if len(players) != tournament.team_boards:
        raise Refused(_("A line-up has %(boards)d boards.") % {"boards": tournament.team_boards})
    squad = {each.pk: each for each in squad_of(team)}
    for each in filter(None, players):
        if each not in squad:
            raise Refused(_("That player is not in the squad of %(team)s.") % {"team": team})
        if players.count(each) > 1:
            raise Refused(_("%(name)s cannot play on two boards.") % {"name": squad[each]})
    is_right = is_in_order(players, list(squad))
    if team.line_up != list(players):
        team.line_up = list(players)
        team.save()
        text = (
            _("Line-up of %(team)s: %(names)s.")
            if is_right
            else _("Line-up of %(team)s, out of order: %(names)s.")
        )
        names = ", ".join(squad[each].member.name if each else "–" for each in players)
        log(tournament, by, now, text, team=team, names=names)
    return is_right


def tell_of_deadline(tournament: Tournament, teams: Sequence[Team], now: datetime) -> None:
    """As a round starts, if the next is not in the same sitting."""
    Notice.objects.filter(
        kind="line-up", path__in=[each.get_absolute_url() for each in teams]
    ).delete()
    deadline = line_up_deadline(tournament)
    if (
        deadline
        and deadline > now + ONE_SITTING
        and tournament.has_main_round_after(tournament.rounds.count())
    ):
        facts = {"kind": "line-up", "what": tournament.name, "time": deadline}
        captained = ((each, each.captain) for each in teams if each.captain and each.is_playing)
        send(
            (Notice(member=who, path=team.get_absolute_url(), **facts) for team, who in captained),
            now,
        )

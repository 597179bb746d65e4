"""What a Swiss pairing is asked to respect: byes, teams and pairs kept apart."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.players.models import Member
from games.players.permissions import require_organiser
from games.rules.errors import Refused
from tournaments.actions.common import log
from tournaments.actions.entries import entry_of, lock_for
from tournaments.actions.progress import note_change_of_players
from tournaments.models import Entry, KeptApart, Tournament
from tournaments.queries.lists import runs_desk

# Otherwise a player could collect points without ever sitting down. Organisers can give more.
OWN_BYE_LIMIT = 1


@transaction.atomic
def request_bye(
    tournament_id: int, member: Member, number: int, wanted: bool, by: Member, now: datetime
) -> None:
    tournament = lock_for(tournament_id, member, by)
    entry = entry_of(tournament, member)
    _require_individual(tournament)
    if number not in tournament.swiss_rounds_after(tournament.rounds.count()):
        raise Refused(
            _("A bye can only be asked for in a Swiss or Keizer round that is not yet paired.")
        )
    if not wanted:
        if entry.bye_requests.filter(round=number).delete()[0]:
            text = _("%(name)s will play round %(round)d after all.")
            log(tournament, by, now, text, name=member, round=number)
        return
    is_limited = not (runs_desk(by, tournament_id) or tournament.system.pairs_who_is_here)
    if is_limited and entry.bye_requests.exclude(round=number).count() >= OWN_BYE_LIMIT:
        raise Refused(_("You have asked for a bye already. For another, see an organiser."))
    if entry.bye_requests.get_or_create(round=number)[1]:
        log(tournament, by, now, _("%(name)s sits out round %(round)d."), name=member, round=number)


@transaction.atomic
def set_team(tournament_id: int, member: Member, team: str, by: Member, now: datetime) -> None:
    tournament = _lock(tournament_id, by)
    entry = entry_of(tournament, member)
    if entry.team != team:
        if tournament.has_team_scores and entry.team and _has_been_paired(entry):
            text = _("%(name)s has been paired as a player of %(team)s, and cannot change team.")
            raise Refused(text % {"name": member, "team": entry.team})
        entry.team = team
        entry.save()
        log(tournament, by, now, _("%(name)s’s team is “%(team)s”."), name=member, team=team)


@transaction.atomic
def keep_apart(
    tournament_id: int, pair: tuple[Member, Member], wanted: bool, by: Member, now: datetime
) -> None:
    tournament = _lock(tournament_id, by)
    one, other = sorted((entry_of(tournament, member) for member in pair), key=lambda each: each.pk)
    if one == other:
        raise Refused(_("Choose two different players."))
    if wanted:
        KeptApart.objects.filter(one=one, other=other).exclude(rounds=[]).delete()
    if wanted and KeptApart.objects.get_or_create(one=one, other=other)[1]:
        log(tournament, by, now, _("%(one)s and %(other)s are kept apart."), one=one, other=other)
    elif not wanted and KeptApart.objects.filter(one=one, other=other).delete()[0]:
        log(tournament, by, now, _("%(one)s and %(other)s may meet."), one=one, other=other)
        note_change_of_players(tournament, now)


def _lock(tournament_id: int, by: Member) -> Tournament:
    require_organiser(by)
    tournament = lock_for(tournament_id, by, by)
    _require_individual(tournament)
    return tournament


def _require_individual(tournament: Tournament) -> None:
    if tournament.team_boards:
        raise Refused(_("In a team event, change the squad or its line-up instead."))


def _has_been_paired(entry: Entry) -> bool:
    seats = entry.member.participations.filter(match__table__round__tournament=entry.tournament_id)
    return seats.exists() or entry.byes.exists()

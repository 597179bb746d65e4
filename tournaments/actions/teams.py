"""Entering, changing and withdrawing teams."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max, Q
from django.utils.translation import gettext_lazy as _

from games.live.publish import refresh_members, refresh_pages
from games.notices.actions.telling import retract_all, tell
from games.players.models import Member
from games.players.names import fold
from games.rules.errors import Refused
from tournaments.actions.common import lock_as_organiser, log, refresh_entrants, require_unfinished
from tournaments.actions.entries import enter, leave
from tournaments.actions.telling import retract_from, tell_entrants
from tournaments.models import Board, Entry, Team, Tournament
from tournaments.queries.teams import squad_of


class Squad(NamedTuple):
    name: str
    # In order. A new guest need not be saved yet.
    players: Sequence[Member]
    captain: Member | None = None


@transaction.atomic
def save_team(
    tournament_id: int,
    team_id: int | None,
    squad: Squad,
    by: Member,
    now: datetime,
    is_exception: bool = False,
) -> Team:
    """A new one without `team_id`. Whoever is left out of the squad is withdrawn."""
    tournament = _lock(tournament_id, by)
    team = _team(tournament, team_id) if team_id else _new_team(tournament)
    _check(tournament, team, squad)
    was_led_by, team.name, team.captain = team.captain, squad.name, squad.captain
    team.save()
    _store_players(squad.players)
    _require_free(tournament, team, squad.players)
    before = [each.member for each in squad_of(team)]
    for member in set(before) - set(squad.players):
        leave(tournament.pk, member, by, now)
    entries = enter(tournament, squad.players, by, now, is_exception=is_exception, squad=team)
    for place, entry in enumerate(entries, start=1):
        entry.squad, entry.squad_place = team, place
    Entry.objects.bulk_update(entries, ["squad", "squad_place"])
    team.entries.update(team=team.name)
    if was_led_by != team.captain:
        _hand_over(team, was_led_by, by, now)
    text = _("The squad of %(team)s: %(names)s.")
    log(tournament, by, now, text, team=team, names=", ".join(map(str, squad.players)))
    refresh_entrants(tournament)
    return team


@transaction.atomic
def withdraw_team(
    tournament_id: int, team_id: int, is_withdrawn: bool, by: Member, now: datetime
) -> None:
    """Its results stand. A Swiss stops pairing it, and in a round robin it forfeits every board."""
    tournament = _lock(tournament_id, by)
    team = _team(tournament, team_id)
    if team.is_withdrawn == is_withdrawn:
        return
    text = _("%(name)s withdrew.") if is_withdrawn else _("%(name)s is back.")
    log(tournament, by, now, text, name=team)
    refresh_entrants(tournament)
    players = Member.objects.filter(entries__squad=team, entries__status=Entry.Status.PLAYING)
    told = {*players, *filter(None, [team.captain])}
    retract_from(tournament, told, "entered", "withdrawn")
    tell_entrants(tournament, told, "withdrawn" if is_withdrawn else "entered", now, by)
    if team.number is None:
        retract_all([each.pk for each in told], [team.get_absolute_url()])
        team.delete()
    else:
        team.is_withdrawn = is_withdrawn
        team.save()


def _store_players(players: Sequence[Member]) -> None:
    """New guests, and the years of birth that the register lacks."""
    for each in players:
        unknown = Member.objects.filter(pk=each.pk, birth_year=None)
        if each.pk and each.birth_year and unknown.update(birth_year=each.birth_year):
            refresh_pages("members", "names")
    if Member.objects.bulk_create([each for each in players if each.pk is None]):
        refresh_pages("members")


def _lock(tournament_id: int, by: Member) -> Tournament:
    tournament = lock_as_organiser(tournament_id, by)
    require_unfinished(tournament)
    if not tournament.team_boards:
        raise Refused(_("This is not a team event. Give it a number of boards in the settings."))
    return tournament


def _team(tournament: Tournament, team_id: int) -> Team:
    if (team := tournament.teams.filter(pk=team_id).first()) is None:
        raise Refused(_("That team has been removed."), "gone")
    return team


def _new_team(tournament: Tournament) -> Team:
    if not tournament.takes_entries(tournament.rounds.count()):
        text = _("It is too late to enter: the draw for the remaining rounds is made.")
        raise Refused(text, "too-late")
    last = tournament.teams.aggregate(last=Max("number"))["last"]
    return Team(tournament=tournament, number=last and last + 1)


def _check(tournament: Tournament, team: Team, squad: Squad) -> None:
    others = tournament.teams.exclude(pk=team.pk).values_list("name", flat=True)
    if fold(squad.name) in map(fold, others):
        raise Refused(_("There is already a team called %(name)s.") % {"name": squad.name})
    if squad.captain and not (squad.captain.login and squad.captain.is_approved):
        raise Refused(
            _("A captain needs a login, and %(name)s has none.") % {"name": squad.captain}
        )
    keys = [each.pk or fold(each.name) for each in squad.players]
    for member, key in zip(squad.players, keys, strict=True):
        if keys.count(key) > 1:
            raise Refused(_("%(name)s is in the squad twice.") % {"name": member})


def _require_free(tournament: Tournament, team: Team, players: Sequence[Member]) -> None:
    for entry in tournament.entries.filter(member__in=players).exclude(squad=team):
        named = {"name": entry, "team": entry.squad}
        if Board.objects.filter(Q(first=entry) | Q(second=entry)).exists():
            raise Refused(
                _("%(name)s has been paired as a player of %(team)s, and cannot change team.")
                % named
            )
        if entry.is_playing:
            raise Refused(_("%(name)s is in %(team)s already, and cannot be in two teams.") % named)


def _hand_over(team: Team, earlier: Member | None, by: Member, now: datetime) -> None:
    if earlier:
        retract_all([earlier.pk], [team.get_absolute_url()])
    if team.captain and team.captain != by:
        facts = {"who": team.name, "what": team.tournament.name}
        tell([team.captain], "captain", team.get_absolute_url(), now, **facts)
    refresh_members(*(each.pk for each in (earlier, team.captain) if each))

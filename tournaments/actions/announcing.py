"""Creating an event with all that its form asks for."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from django.db import transaction

from games.players.models import Member
from tournaments.actions import events
from tournaments.actions.broadcasts import announce_new
from tournaments.actions.repeats import set_repeat
from tournaments.actions.rounds import start_round
from tournaments.actions.teams import Squad, save_team
from tournaments.actions.timetable import set_start
from tournaments.models import Tournament
from tournaments.queries.history import History
from tournaments.queries.teams import Teams


@transaction.atomic
def announce(
    tournament: Tournament,
    by: Member,
    now: datetime,
    start: datetime | None = None,
    every: str = "",
    earlier: Tournament | None = None,
    same_players: bool = False,
) -> Tournament:
    """All of it or, if any part is refused, none. `earlier` is one that it runs again."""
    if earlier is None:
        events.create(tournament, by, now)
    elif same_players and not tournament.team_boards:
        events.create_with_players(tournament, earlier, by, now)
    else:
        events.run_again(tournament, earlier, by, now)
        for squad in _squads(earlier, tournament) if same_players else ():
            save_team(tournament.pk, None, squad, by, now)
    if start:
        set_start(tournament, start, by, now)
    set_repeat(tournament.pk, every, (), by, now)
    announce_new(tournament, now)
    return tournament


@transaction.atomic
def announce_match(
    tournament: Tournament,
    squads: Sequence[Squad],
    start: datetime | None,
    by: Member,
    now: datetime,
) -> Tournament:
    """One encounter, whose first team is at home. Without a time it starts at once."""
    tournament.format, tournament.starts_rounds_itself = Tournament.Format.ROUND_ROBIN, False
    announce(tournament, by, now, start)
    for squad in squads:
        save_team(tournament.pk, None, squad, by, now)
    if start is None:
        start_round(tournament.pk, 1, by, now)
    return tournament


def _squads(earlier: Tournament, tournament: Tournament) -> Iterator[Squad]:
    teams = Teams(History(earlier))
    for team in teams.all:
        if team.is_playing:
            stayed = [each.member for each in teams.squads.get(team.pk, [])]
            captain = team.captain if team.captain and team.captain.is_approved else None
            yield Squad(team.name, events.able_to_enter(tournament, stayed), captain)

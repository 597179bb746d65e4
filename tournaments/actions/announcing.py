"""Creating an event with all that its form asks for."""

from datetime import datetime

from django.db import transaction

from games.players.models import Member
from tournaments.actions import events
from tournaments.actions.repeats import set_repeat
from tournaments.actions.timetable import set_start
from tournaments.models import Tournament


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
    else:
        again = events.create_with_players if same_players else events.run_again
        again(tournament, earlier, by, now)
    if start:
        set_start(tournament, start, by, now)
    set_repeat(tournament.pk, every, (), by, now)
    return tournament

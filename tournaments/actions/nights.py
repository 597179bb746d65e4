"""An organiser's hand in a drop-in night."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.play.actions.eligibility import require_free
from games.play.actions.openings import require_seat_count
from games.players.models import Member
from games.rules.errors import Refused
from tournaments.actions.attendance import mark
from tournaments.actions.common import lock_at_desk, log, refresh_entrants, require_unfinished
from tournaments.actions.drop_in import seat, settle_night
from tournaments.actions.seating import give_numbers, is_online
from tournaments.models import Table, Tournament
from tournaments.pairing.plans import Note, Seating
from tournaments.pairing.tables import order_seats
from tournaments.queries.history import History, stored_card
from tournaments.queries.next_round import require_rounds, seeded
from tournaments.queries.nights import Night


@transaction.atomic
def open_night(tournament_id: int, by: Member | None, now: datetime) -> None:
    """If it starts late it still ends when it was to, unless that has passed too."""
    tournament = lock_at_desk(tournament_id, by)
    require_unfinished(tournament)
    if tournament.rounds.exists():
        require_rounds(tournament)
    give_numbers(seeded(tournament))
    length, planned = tournament.round_length, tournament.round_times.filter(number=1).first()
    is_on_time = planned and planned.starts_at - length < now < planned.starts_at + length
    ends_at = (planned.starts_at if planned and is_on_time else now) + length
    tournament.rounds.create(number=1, started_at=now, timer_ends_at=ends_at if length else None)
    tournament.status, tournament.check_ins_lapse_at = Tournament.Status.RUNNING, None
    tournament.rounds_planned = tournament.rounds_total = 1
    log(tournament, by, now, _("Started the night."))
    settle_night(tournament, now)
    refresh_entrants(tournament)


@transaction.atomic
def pair_whoever_is_free(tournament_id: int, by: Member, now: datetime) -> list[Table]:
    tournament = _lock_open_night(tournament_id, by, now)
    if tables := settle_night(tournament, now, is_asked=True):
        log(tournament, by, now, _("Paired those who were free."))
    return tables


@transaction.atomic
def seat_by_hand(tournament_id: int, members: Sequence[Member], by: Member, now: datetime) -> Table:
    """Whoever they have met, and even if they have paused or every board is taken."""
    tournament = _lock_open_night(tournament_id, by, now)
    if len(set(members)) < max(2, len(members)):
        raise Refused(_("Choose two different players."))
    require_seat_count(tournament, len(members))
    if len(members) > 2 == tournament.table_size:
        raise Refused(_("Tonight’s tables are for two."))
    night = Night(History(tournament))
    entries = {each.member: each for each in night.history.entries.values() if each.is_playing}
    for member in members:
        if member not in entries:
            raise Refused(_("%(name)s is not in this tournament.") % {"name": member})
        if member.pk in night.at_a_table:
            raise Refused(_("%(name)s is at a table already.") % {"name": member}, "stale")
    players = order_seats([stored_card(entries[each]) for each in members])
    seating = Seating(players, (Note("seated-by-hand"),))
    if is_online(tournament, seating, night.history.entries):
        require_free([each for each in members if not each.bot], now)
    mark(tournament, members, True, by, now)
    [table] = seat(night, [seating], now)
    log(tournament, by, now, _("Seated %(match)s by hand."), match=table.match)
    settle_night(tournament, now)
    return table


def _lock_open_night(tournament_id: int, by: Member, now: datetime) -> Tournament:
    tournament = lock_at_desk(tournament_id, by)
    if tournament.system.has_rounds:
        raise Refused(
            _("Only a drop-in night is paired in this way. Start the next round instead.")
        )
    require_unfinished(tournament)
    if tournament.status == Tournament.Status.OPEN:
        raise Refused(_("This tournament has not started."))
    if tournament.paused_at:
        raise Refused(_("The tournament is paused."), "paused")
    if tournament.is_cut_short or tournament.rounds.filter(timer_ends_at__lte=now).exists():
        raise Refused(_("The night has ended, so no more matches begin."), "too-late")
    return tournament

"""An organiser's powers over one table, other than setting its result."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.play.actions import appeals, arbiting, chasing, proposals
from games.play.actions.notify import tell_players
from games.play.models import Match
from games.players.models import Club, Member
from games.players.permissions import require_organiser
from games.players.templatetags.club import duration
from games.players.times import when
from games.rules.errors import Refused
from tournaments.actions.common import log
from tournaments.actions.misses import pardon
from tournaments.actions.progress import settle
from tournaments.actions.scoring import lock_table, names_at
from tournaments.actions.seating import can_be_online, remove_tables, seat_tables
from tournaments.actions.telling import tell_pairings
from tournaments.models import Report, Table, Tournament
from tournaments.pairing.plans import Seating, read_notes
from tournaments.queries.lists import numbered_entries


@transaction.atomic
def add_time(
    table_id: int, position: int | None, extra: timedelta, by: Member, now: datetime
) -> None:
    """For one player, or with None for all of them."""
    tournament, table = _lock(table_id, by)
    chosen = {
        at: name for at, name in enumerate(names_at(table), start=1) if position in (None, at)
    }
    arbiting.add_time(table.match_id, chosen, extra, now)
    text = _("Gave %(names)s %(extra)s more.")
    log(
        tournament, by, now, text, names=", ".join(map(str, chosen.values())), extra=duration(extra)
    )


@transaction.atomic
def adjudicate(table_id: int, leg: int, places: Sequence[int], by: Member, now: datetime) -> None:
    tournament, table = _lock(table_id, by)
    arbiting.adjudicate(table.match_id, leg, places, now)
    tell_players(table.match, "adjudicated", table.match.get_absolute_url(), now)
    order = ", ".join(
        f"{place}. {name}" for name, place in zip(names_at(table), places, strict=True)
    )
    text = _("Adjudicated leg %(leg)d at table %(table)d: %(order)s.")
    log(tournament, by, now, text, leg=leg, table=table.number, order=order)
    settle(tournament.pk, now)


@transaction.atomic
def reseat(table_id: int, online: bool, by: Member, now: datetime) -> Table:
    """Start a table's match afresh, online or on a real board. It must be void, or not begun."""
    tournament, table = _lock(table_id, by)
    is_void = (
        table.match.status == Match.Status.VOID and tournament.status != Tournament.Status.CANCELLED
    )
    if not is_void and (not table.match.is_playing or table.match.begun):
        raise Refused(_("This match has begun. To play it again, make it void first."), "too-late")
    if is_void and table.sitting:
        raise Refused(_("At a drop-in night, seat them again by hand instead."))
    if table.match.provisional or Report.objects.filter(table=table).exists():
        text = _("This table is adjourned or has a reported result. Make it void first.")
        raise Refused(text, "too-late")
    entries = numbered_entries(tournament)
    numbers = {entry.member: number for number, entry in entries.items()}
    players = tuple(numbers[member] for member in names_at(table))
    if online != table.match.online and tournament.venue != Tournament.Venue.MIXED:
        raise Refused(_("Only the tables of a mixed tournament can be moved."))
    if online and not can_be_online(tournament, (entries[number] for number in players)):
        raise Refused(_("Someone at that table has no login."))
    seating = Seating(players, read_notes(table.notes), table.slot, online)
    remove_tables([table], now)
    sittings = {table.number: table.sitting}
    [moved] = seat_tables(
        table.round, {table.number: seating}, entries, now, table.pair, sittings=sittings
    )
    tell_pairings(table.round_id, now)
    text = (
        _("Moved table %(table)d online.")
        if online
        else _("Moved table %(table)d to a real board.")
    )
    if online == table.match.online:
        text = _("Started table %(table)d afresh.")
    log(tournament, by, now, text, table=table.number)
    settle(tournament.pk, now)
    return moved


@transaction.atomic
def set_time(table_id: int, leg: int, at: datetime, by: Member, now: datetime) -> None:
    tournament, table = _lock(table_id, by)
    proposals.set_time(table.match_id, leg, at, now)
    time = when(at, Club.objects.get().zone)
    text = (
        _("Moved %(match)s to %(time)s.")
        if leg == 1
        else _("Moved leg two of %(match)s to %(time)s.")
    )
    log(tournament, by, now, text, match=table.match, time=time)


@transaction.atomic
def award_unanswered(table_id: int, by: Member, now: datetime) -> None:
    tournament, table = _lock(table_id, by)
    chasing.award(table.match_id, now)
    text = _("Awarded %(match)s to the side whose offers went unanswered.")
    log(tournament, by, now, text, match=table.match)
    settle(tournament.pk, now)


@transaction.atomic
def overturn(table_id: int, by: Member, now: datetime) -> None:
    tournament, table = _lock(table_id, by)
    if tournament.status == Tournament.Status.CANCELLED:
        raise Refused(_("This tournament was cancelled."), "over")
    absent = [each.member for each in table.match.read_players() if each.forfeited]
    appeals.overturn(table.match_id, now)
    pardon(tournament, absent, now)
    if tournament.paused_at:
        arbiting.pause(table.match_id, now)
    Table.objects.filter(pk=table.pk).update(is_settled=False, revision=table.revision + 1)
    log(tournament, by, now, _("Overturned the forfeit in %(match)s."), match=table.match)
    settle(tournament.pk, now)


@transaction.atomic
def uphold(table_id: int, by: Member, now: datetime) -> None:
    tournament, table = _lock(table_id, by)
    appeals.uphold(table.match_id, now)
    log(tournament, by, now, _("Let the forfeit in %(match)s stand."), match=table.match)


@transaction.atomic
def order_playoff(table_id: int, by: Member, now: datetime) -> None:
    """One more pair of legs after this one, for a knockout match that is still level."""
    tournament, table = _lock(table_id, by)
    if not can_have_playoff(table):
        raise Refused(
            _("Only a level match in the latest knockout round can be played on."), "stale"
        )
    table.round.tables.filter(slot=table.slot).update(pairs_allowed=table.pair + 1)
    log(
        tournament,
        by,
        now,
        _("Ordered another pair of legs at table %(table)d."),
        table=table.number,
    )
    settle(tournament.pk, now)


def can_have_playoff(table: Table) -> bool:
    round_, verdict = table.round, table.match.verdict
    if not (round_.is_knockout and table.match.rules.playoff_variant and verdict):
        return False
    is_level = not verdict.absent and {each.rank for each in verdict.placings} == {1}
    is_last = not round_.tables.filter(slot=table.slot, pair__gt=table.pair).exists()
    return is_level and is_last and round_ == round_.tournament.rounds.last()


def _lock(table_id: int, by: Member) -> tuple[Tournament, Table]:
    require_organiser(by)
    return lock_table(table_id)

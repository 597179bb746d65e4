"""What a tournament tells its players."""

from datetime import datetime

from django.db import transaction
from django.db.models import Prefetch, QuerySet

from games.live.publish import refresh_members
from games.notices.actions.telling import lapse, send, tell
from games.notices.models import Notice
from games.play.actions.notify import drafts_for
from games.play.models import Match, Participant
from games.players.models import Member
from tournaments.actions.common import lock
from tournaments.models import Entry, Table, Tournament

TABLES_AT_ONCE = 25


def tell_pairings(round_id: int, now: datetime) -> None:
    """A few tables to a transaction, so that no game waits. Each is told once, whoever tries."""
    untold = Table.objects.filter(round=round_id, is_told=False).order_by("pk")
    players = Prefetch("match__participants", Participant.objects.select_related("member"))
    in_full = untold.select_related("match", "round__tournament").prefetch_related(players)
    while tables := list(in_full[:TABLES_AT_ONCE]):
        drafts = {table.pk: _notices(table) for table in tables}
        with transaction.atomic():
            lock(tables[0].round.tournament_id)
            left = untold.filter(pk__in=list(drafts))
            still_on = list(left.filter(match__status=Match.Status.PLAYING).values_list("pk"))
            left.update(is_told=True)
            send((each for (pk,) in still_on for each in drafts[pk]), now)


def tell_round_over(tournament: Tournament) -> None:
    members = [each.pk for each in _players(tournament)]
    lapse(members, ["paired", "paired-to-arrange"], tournament.name)
    refresh_members(*members)


def tell_cancelled(tournament: Tournament, by: Member, now: datetime) -> None:
    tell_round_over(tournament)
    others = _players(tournament).exclude(pk=by.pk)
    tell(others, "cancelled", tournament.get_absolute_url(), now, what=tournament.name)


def _players(tournament: Tournament) -> QuerySet[Member]:
    still_in = tournament.entries.exclude(status=Entry.Status.WITHDRAWN)
    return Member.objects.filter(pk__in=still_in.values("member"), login__isnull=False)


def _notices(table: Table) -> list[Notice]:
    match, name = table.match, table.round.tournament.name
    players = [each.member for each in match.participants.all()]
    if match.is_booked:
        return drafts_for(players, "paired-to-arrange", match.times_url, what=name)
    path = (match if match.online else table).get_absolute_url()
    return drafts_for(players, "paired", path, what=name)

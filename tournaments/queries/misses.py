"""Players who keep missing their league matches."""

from collections import defaultdict

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.play.models import Booking, Match, Participant
from tournaments.models import Entry, Tournament

IN_A_ROW = 2


def is_a_miss() -> Q:
    """Of a match's player. A concession or a walkover is none, since nobody was kept waiting."""
    no_show = Booking.objects.filter(match=OuterRef("match"), stage=Booking.Stage.MISSED)
    is_ruled = Q(match__is_ruled=True) | Q(match__table__revision__gt=0)
    return Q(forfeited=True) & (Q(Exists(no_show)) | Q(match__leg__gt=0) | is_ruled)


def missing_repeatedly(entries: QuerySet[Entry] | None = None) -> list[Entry]:
    """Of those still in a league under way."""
    entries = (Entry.objects.all() if entries is None else entries).filter(
        tournament__status=Tournament.Status.RUNNING, tournament__window_days__gt=0
    )
    decided = Participant.objects.filter(
        match__table__round__tournament__in=entries.values("tournament"),
        match__table__round__fallback_at__isnull=False,
        match__status__in=(Match.Status.FINISHED, Match.Status.FORFEITED),
    )
    suspects = decided.filter(forfeited=True, member__in=entries.values("member")).values("member")
    seats = decided.filter(Q(forfeited=False) | is_a_miss(), member__in=suspects)
    history = defaultdict(list)
    for event, member, is_missed in seats.order_by("match__ended_at", "pk").values_list(
        "match__table__round__tournament", "member", "forfeited"
    ):
        history[event, member].append(is_missed)
    flagged = {key for key, missed in history.items() if missed[-IN_A_ROW:] == [True] * IN_A_ROW}
    found = entries.filter(member__in={member for _event, member in flagged})
    in_full = found.exclude(status=Entry.Status.WITHDRAWN).select_related("member", "tournament")
    return [each for each in in_full if (each.tournament_id, each.member_id) in flagged]

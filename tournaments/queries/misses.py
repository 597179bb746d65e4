"""Players who keep missing their league matches."""

from collections import defaultdict

from django.db.models import Exists, OuterRef, QuerySet

from games.play.models import Booking, Match, Participant
from tournaments.models import Entry, Tournament

IN_A_ROW = 2


def missing_repeatedly(entries: QuerySet[Entry] | None = None) -> list[Entry]:
    """Of those still in a league under way. A concession is no miss, since it was said in time."""
    entries = (Entry.objects.all() if entries is None else entries).filter(
        tournament__status=Tournament.Status.RUNNING, tournament__window_days__gt=0
    )
    decided = Participant.objects.filter(
        match__table__round__tournament__in=entries.values("tournament"),
        match__table__round__fallback_at__isnull=False,
        match__status__in=(Match.Status.FINISHED, Match.Status.FORFEITED),
    )
    suspects = decided.filter(forfeited=True, member__in=entries.values("member")).values("member")
    no_show = Booking.objects.filter(match=OuterRef("match"), stage=Booking.Stage.MISSED)
    seats = decided.filter(member__in=suspects).annotate(was_missed=Exists(no_show))
    history = defaultdict(list)
    for event, member, forfeited, *signs in seats.order_by("match__ended_at", "pk").values_list(
        "match__table__round__tournament",
        "member",
        "forfeited",
        *("was_missed", "match__leg", "match__is_ruled", "match__table__revision"),
    ):
        if not forfeited or any(signs):
            history[event, member].append(forfeited)
    flagged = {key for key, missed in history.items() if missed[-IN_A_ROW:] == [True] * IN_A_ROW}
    found = entries.filter(member__in={member for _event, member in flagged})
    in_full = found.exclude(status=Entry.Status.WITHDRAWN).select_related("member", "tournament")
    return [each for each in in_full if (each.tournament_id, each.member_id) in flagged]

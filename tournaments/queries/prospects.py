"""What the results so far mean for one player."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.players.models import Member
from tournaments.models import Entry, Table, Tournament
from tournaments.queries.history import History

JUST_PLAYED = timedelta(hours=1)


class Prospect(NamedTuple):
    text: str = ""
    is_done: bool = False


def stage_name(to_go: int, number: int) -> str:
    names = {1: _("Final"), 2: _("Semi-finals"), 3: _("Quarter-finals")}
    return names.get(to_go, _("Round %(number)d") % {"number": number})


def prospect_of(history: History, number: int | None) -> Prospect:
    """Nothing before the knockout, or while their match in it is undecided."""
    ties = [
        (index, tie)
        for index, stage in enumerate(history.bracket)
        for tie in stage
        if number and number in tie.players
    ]
    if not ties:
        is_left_out = bool(history.bracket and history.tournament.cut)
        return Prospect(_("You are not in the top cut."), True) if is_left_out else Prospect()
    index, tie = ties[-1]
    to_go = len(history.bracket) - index
    if tie.order is not None and to_go > 1:
        return Prospect(_("You are out of the knockout."), True)
    if tie.order is not None:
        place = tie.order.index(number) if number in tie.order else len(tie.players) - 1
        if place == 0 and not tie.is_third_place:
            return Prospect(_("You win the tournament!"), True)
        place += 3 if tie.is_third_place else 1
        return Prospect(_("You finish in place %(place)d.") % {"place": place}, True)
    if index < len(history.knockout_rounds) or history.tournament.is_over:
        return Prospect()
    if tie.is_third_place:
        return Prospect(_("You play next for third place."))
    return Prospect(
        _("You are through. Next: %(stage)s.") % {"stage": stage_name(to_go, index + 1)}
    )


def after_match(match_id: int, viewer: Member, now: datetime) -> dict[str, Any]:
    """What follows, if the viewer has just played that match in a tournament."""
    own = Table.objects.filter(match__participants__member=viewer)
    ended = own.filter(match=match_id, match__ended_at__gte=now - JUST_PLAYED)
    if (table := ended.select_related("round__tournament").first()) is None:
        return {}
    tournament = table.round.tournament
    entry = tournament.entries.filter(member=viewer, status=Entry.Status.PLAYING).first()
    if entry is None or tournament.paused_at or tournament.status == Tournament.Status.CANCELLED:
        return {}
    prospect = prospect_of(History(tournament), entry.number)
    playoff = own.filter(round=table.round, pair=table.pair + 1, match__leg=0).first()
    return {
        "tournament": tournament,
        "prospect": prospect,
        "playoff_at": playoff and playoff.match.next_leg_at,
        "round_at": not (prospect.is_done or tournament.window_days) and tournament.next_round_at,
    }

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


def stage_of(table: Table) -> str:
    round_, tournament = table.round, table.round.tournament
    is_named = round_.is_knockout and not tournament.is_cut_short
    to_go = tournament.rounds_total - round_.number + 1 if is_named else 0
    return _("Third place") if to_go == 1 and table.slot else stage_name(to_go, round_.number)


def prospect_of(history: History, number: int | None) -> Prospect:
    """Nothing during the main rounds, or while their match in the knockout is undecided."""
    tournament = history.tournament
    ties = [
        (index, tie)
        for index, stage in enumerate(history.bracket)
        for tie in stage
        if number and number in tie.players
    ]
    if not ties:
        is_left_out = number and _misses_the_cut(history, number)
        return Prospect(_("You are not in the top cut."), True) if is_left_out else Prospect()
    index, tie = ties[-1]
    to_go = len(history.bracket) - index
    if tie.order is not None and (to_go > 1 or number not in tie.order):
        return Prospect(_("You are out of the knockout."), True)
    if tie.order and tie.order[0] == number and not tie.is_third_place:
        return Prospect(_("You win the tournament!"), True)
    if tie.order:
        [place] = (row.standing.rank for row in history.standings() if row.entry.number == number)
        return Prospect(_("You finish in place %(place)d.") % {"place": place}, True)
    if index < len(history.knockout_rounds) or tournament.is_over or tournament.is_cut_short:
        return Prospect()
    if tie.is_third_place:
        return Prospect(_("You play next for third place."))
    stage = stage_name(to_go, tournament.main_rounds + index + 1)
    return Prospect(_("You are through. Next: %(stage)s.") % {"stage": stage})


def _misses_the_cut(history: History, number: int) -> bool:
    tournament, rounds = history.tournament, history.rounds
    if history.bracket or not tournament.cut:
        return bool(tournament.cut)
    is_next = len(rounds) == tournament.rounds_planned and all(each.ended_at for each in rounds)
    still_in = [each for each, entry in history.entries.items() if entry.is_playing]
    is_waiting = is_next and not tournament.is_over and number in still_in
    return is_waiting and number not in history.seeds_from(still_in)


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

"""What a tournament's settings come to, in plain words, before it is saved."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.players.templatetags.club import duration
from games.players.times import when
from tournaments.models import Repeat, Tournament
from tournaments.pairing.knockout import bracket_for

USUAL_FIELD = 8
USUAL_MOVES = 15
TO_THE_NEAREST = timedelta(minutes=15)


def summary_of(tournament: Tournament, start: datetime | None = None, every: str = "") -> str:
    rated = _("Rated.") if tournament.rated else _("Not rated.")
    begins = _("It starts on your word.")
    if start:
        begins = _("It starts on %(time)s.") % {"time": when(start)}
    repeats = [f"{Repeat.Every(every).label}."] if every else []
    venue = f"{tournament.game_title}, {tournament.get_venue_display().lower()}."
    venue += "".join(f" {title}." for title in tournament.option_titles)
    return " ".join([_course(tournament, start), venue, rated, begins, *repeats])


def _course(tournament: Tournament, start: datetime | None) -> str:
    system, field = tournament.system, tournament.entry_limit or USUAL_FIELD
    if not system.has_rounds:
        if not tournament.round_length:
            return _("Whoever is free is paired, until you end the night.")
        ending = _ending(tournament.round_length, start)
        return _("Whoever is free is paired, %(ending)s.") % {"ending": ending}
    if system.is_open_ended:
        return _("A round or more each night, among those who have come, until you finish it.")
    main = tournament.rounds_planned if system.takes_length else system.length(tournament, field)
    knocked_out = field if system.is_bracket else tournament.cut
    rounds = main + len(bracket_for(knocked_out, tournament.table_size))
    ending = _ending(rounds * _round_length(tournament), start)
    text = ngettext("%(count)d round, %(ending)s.", "%(count)d rounds, %(ending)s.", rounds)
    if not system.takes_length:
        size = (
            _("With %(field)d teams:") if tournament.team_boards else _("With %(field)d players:")
        )
        text = size % {"field": field} + " " + text
    return text % {"count": rounds, "ending": ending}


def _round_length(tournament: Tournament) -> timedelta:
    if tournament.window_days:
        return timedelta(days=tournament.window_days)
    turns = tournament.rules.legs * tournament.table_size
    if tournament.online and tournament.pace == Tournament.Pace.DAYS:
        return turns * USUAL_MOVES * tournament.base_time / 2
    on_the_clock = turns * (tournament.base_time + USUAL_MOVES * tournament.increment)
    at_a_board = tournament.round_length or Tournament().round_length
    lengths = {"online": on_the_clock, "board": at_a_board}
    return lengths.get(tournament.venue, max(lengths.values())) + tournament.round_break


def _ending(length: timedelta, start: datetime | None) -> str:
    is_long = length >= timedelta(days=1)
    step = timedelta(days=1) if is_long else TO_THE_NEAREST
    length = step * max(1, round(length / step))
    if start is None or length > timedelta(days=3650):
        return _("for about %(length)s") % {"length": duration(length)}
    end = timezone.localtime(start + length)
    return _("done by about %(time)s") % {
        "time": date_format(end, _("j M Y") if is_long else "H:i")
    }

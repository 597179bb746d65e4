import re
from collections.abc import Iterable, Mapping
from typing import Any

from django import template
from django.utils.translation import gettext as _

from games.play.engagements import Engagement
from games.play.models import Match
from games.players.models import Member
from games.players.templatetags.club import points
from games.rules.verdicts import Verdict
from tournaments import wording
from tournaments.models import Entry, Round, Table, Tournament
from tournaments.queries.history import History
from tournaments.queries.prospects import prospect_of, stage_name
from tournaments.standings.cards import Kind, Line

register = template.Library()


@register.filter
def explained(notes: list[Any], entries: Mapping[int, object]) -> str:
    return " ".join(wording.explain(notes, entries))


@register.filter
def described(verdict: Verdict | None, match: Match) -> str:
    return wording.describe(verdict, list(match.participants.all()))


@register.filter
def wins_tie(verdict: Verdict | None, position: int) -> bool:
    return verdict is not None and not verdict.is_void and verdict.wins_tie(position)


@register.filter
def tiebreak_name(code: str) -> str:
    return str(wording.TIEBREAK_NAMES[code])


@register.filter
def tiebreak_meaning(code: str) -> str:
    return str(wording.TIEBREAK_MEANINGS[code])


@register.filter
def kind_name(line: Line) -> str:
    """Nothing for a match that was simply played."""
    names = {
        Kind.IN_PLAY: _("in play"),
        Kind.FORFEIT_WIN: _("won by forfeit"),
        Kind.FORFEIT_LOSS: _("forfeited"),
        Kind.VOID: _("void"),
        Kind.BYE: _("bye"),
        Kind.REQUESTED: _("requested bye"),
        Kind.REST: _("round off"),
        Kind.ABSENT: _("not paired"),
    }
    return names.get(line.kind, "")


@register.filter
def at(items: Mapping[Any, Any], key: object) -> Any:
    return items.get(key)


@register.filter
def points_in(value: float | None, tournament: Tournament) -> str:
    """Tables of three or four give thirds and quarters, beside which a ½ looks odd."""
    return points(value) if value is None or tournament.table_size == 2 else f"{round(value, 2):g}"


@register.filter
def in_tournament(found: Iterable[Engagement], tournament: Tournament) -> list[Engagement]:
    official = (each for each in found if each.match.official)
    return [each for each in official if each.match.table.round.tournament_id == tournament.pk]


@register.filter
def stage(round_: Round) -> str:
    tournament = round_.tournament
    is_named = round_.is_knockout and not tournament.is_cut_short
    return stage_name(tournament.rounds_total - round_.number + 1 if is_named else 0, round_.number)


@register.inclusion_tag("tournaments/what_follows.html")
def what_follows(path: str | None, viewer: Member) -> dict[str, Any]:
    """For a player who is still on the board of a match that has ended."""
    found = re.fullmatch(r"/matches/([0-9]{1,9})/", path or "")
    if not (found and viewer.is_authenticated):
        return {}
    own = Table.objects.filter(match__participants__member=viewer)
    ended = own.filter(match=int(found[1])).exclude(match__status=Match.Status.PLAYING)
    if (table := ended.select_related("round__tournament").first()) is None:
        return {}
    tournament = table.round.tournament
    entry = tournament.entries.filter(member=viewer, status=Entry.Status.PLAYING).first()
    if entry is None or tournament.paused_at or tournament.status == Tournament.Status.CANCELLED:
        return {}
    prospect = prospect_of(History(tournament), entry.number)
    playoff = own.filter(round=table.round, pair=table.pair + 1, match__leg=0).first()
    return {
        "prospect": prospect,
        "playoff_at": playoff and playoff.match.next_leg_at,
        "round_at": not (prospect.is_done or tournament.window_days) and tournament.next_round_at,
    }

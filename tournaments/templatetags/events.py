from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from games.play.models import Match, Participant
from games.players.templatetags.club import points
from games.rules.verdicts import Verdict
from tournaments import wording
from tournaments.models import Round, Table, Tournament
from tournaments.queries.lists import runs_desk
from tournaments.queries.prizes import PrizeRow
from tournaments.queries.prospects import is_fresh, stage_of
from tournaments.standings.cards import Kind, Line
from tournaments.standings.ranking import deciding
from tournaments.standings.series import Score

register = template.Library()

STARTS_A_SLIDE = 8
PODIUM = 3
register.filter(stage_of)


@register.simple_tag(takes_context=True)
def at_desk(context: Any, tournament: Tournament) -> bool:
    return runs_desk(context.get("user"), tournament.pk)


@register.simple_tag(takes_context=True)
def include_part(context: Any, name: str, part: Mapping[str, Any]) -> str:
    """As `include`, with everything in `part`, for a page that shows several sections."""
    with context.push(part):
        return context.template.engine.get_template(name).render(context)


@register.filter
def how_awarded(row: PrizeRow) -> str:
    return wording.how_awarded(row.reason, len(row.winners))


@register.filter
def board_points(line: Line) -> str:
    """A cell of the teams' crosstable."""
    if line.kind in (Kind.ABSENT, Kind.VOID, Kind.REST):
        return "–"
    figure = points(line.game_points) + "…" * (line.kind is Kind.IN_PLAY)
    return format_html('<b class="up">{}</b>' if line.share == 1 else "<b>{}</b>", figure)


@register.filter
def board_score(line: Line) -> str:
    if line.kind in (Kind.IN_PLAY, Kind.VOID):
        return ""
    return {Kind.FORFEIT_WIN: "+", Kind.FORFEIT_LOSS: "−"}.get(line.kind) or points(line.share)


@register.filter
def is_just_played(match: Match) -> bool:
    """Or still being played."""
    return is_fresh(match, timezone.now())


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
    return str(wording.OWN_TIEBREAK_NAMES.get(code) or wording.TIEBREAK_NAMES[code])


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
        Kind.STRUCK_OUT: _("struck out"),
    }
    return names.get(line.kind, "")


@register.filter
def outcome(line: Line, tournament: Tournament) -> str:
    """A crosstable's cell. An included template is too slow for thousands of them."""
    if line.kind == Kind.IN_PLAY:
        return "…"
    if line.kind in (Kind.ABSENT, Kind.VOID, Kind.STRUCK_OUT):
        return mark_safe('<span class="soft">–</span>')
    mark = "F" if line.kind in (Kind.FORFEIT_WIN, Kind.FORFEIT_LOSS) else ""
    figure = points_in(line.points, tournament) + mark
    return format_html('<b class="up">{}</b>' if line.share == 1 else "<b>{}</b>", figure)


@register.filter
def at(items: Mapping[Any, Any], key: object) -> Any:
    return items.get(key)


@register.filter
def points_in(value: float | None, tournament: Tournament) -> str:
    """Tables of three or four give thirds and quarters, beside which a ½ looks odd."""
    is_in_halves = tournament.table_size == 2 and not tournament.system.weighs_results
    is_plain = value is None or (is_in_halves and 2 * value % 0.5 == 0)
    return points(value) if value is None or is_plain else rounded(value)


@register.filter
def why_waiting(code: str) -> str:
    return str(wording.WAITING[code])


@register.filter
def as_fraction(share: float) -> str:
    return str(Fraction(share).limit_denominator(12))


@register.filter
def rounded(value: float) -> str:
    return f"{round(value, 2):.10g}"


@register.filter
def listed(values: Iterable[float]) -> str:
    return ", ".join(map(rounded, values))


@register.filter
def series_cells(scores: Iterable[Score | None]) -> str:
    """A loop in the template is too slow for thousands of them."""
    shapes = {False: "<td>{}</td>", True: '<td class="soft"><s>{}</s></td>'}
    cells = (
        shapes[each.is_dropped].format(rounded(each.points)) if each else "<td></td>"
        for each in scores
    )
    return mark_safe("".join(cells))


@register.filter
def with_own_starts(tables: Iterable[Table], round_: Round) -> list[list[Table]]:
    """Those in play whose drawn start is not the round's, a slide at a time."""
    own = [e for e in tables if e.match.is_playing and e.match.deal not in (None, round_.deal)]
    return [own[at : at + STARTS_A_SLIDE] for at in range(0, len(own), STARTS_A_SLIDE)]


@register.filter
def on_the_podium(rows: Iterable[Any]) -> list[Any]:
    return [each for each in rows if each.standing.rank <= PODIUM and each.standing.is_placed]


@register.filter
def deciding_tiebreaks(rows: Iterable[Any]) -> list[str]:
    return deciding([each.standing for each in rows])


@register.filter
def tiebreak_heading(code: str) -> str:
    return str(wording.TIEBREAK_HEADINGS[code])


@register.filter
def figure_in(player: Participant, match: Match) -> str:
    figure = player.game_points if player.score is None else player.score
    star = "*" if wins_tie(match.verdict, player.position) else ""
    return ("F" if player.forfeited else points(figure)) + star

from typing import NamedTuple

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from games.live.regions import Context, personal, shared
from games.live.rendering import Rendering
from games.play.engagements import engagements_of
from games.players.models import Category, Member
from games.players.paging import Page
from tournaments.models import Series, Team, Tournament
from tournaments.queries import displays, lists, steps
from tournaments.queries.categories import category_numbered, rows_in
from tournaments.queries.divisions import zones_of
from tournaments.queries.fixtures import Fixtures
from tournaments.queries.history import History
from tournaments.queries.prizes import event_prizes, series_prizes
from tournaments.queries.prospects import sequel_of
from tournaments.queries.series import SeriesTable, listed_series
from tournaments.queries.team_scores import TeamPlace, scores_of, scores_of_sections
from tournaments.queries.teams import Teams
from tournaments.queries.trf_export import left_out_of_trf
from tournaments.wording import SHEETS

TOPIC = "tournament.{0}"
# With more, the projector also lists the players by name.
TABLES_AT_A_GLANCE = 10
FIXTURES_A_PAGE = 1000
NOTHING: Context = {}


class Viewer(NamedTuple):
    is_authenticated: bool
    is_approved: bool
    is_organiser: bool
    is_at_desk: bool
    captain_of: tuple[Team, ...]


@shared("tournaments/lists.html", "tournaments")
def all_tournaments(rendering: Rendering, number: int) -> Context:
    over = lists.listed_tournaments().exclude(status__in=lists.CURRENT)
    return {
        "current": lists.current_tournaments(),
        "page": Page(over, number, 20),
        "all_series": listed_series(),
    }


@shared("series/slides.html", "tournaments")
@shared("series/live.html", "tournaments")
def series_table(rendering: Rendering, pk: int, category_id: int = 0, link: str = "") -> Context:
    whole, chosen = SeriesTable(get_object_or_404(Series, pk=pk)), _categories(category_id)
    table = SeriesTable(whole.series, chosen["category"]) if category_id else whole
    return chosen | {
        "series": table.series,
        "table": table,
        "rows": table.rows,
        "path": table.series.get_absolute_url(),
        "link": link,
        "prizes": series_prizes(whole),
        "are_awarded": whole.is_over,
    }


@shared("tournaments/heading.html", TOPIC)
def heading(rendering: Rendering, pk: int) -> Context:
    return {"tournament": rendering.once(_history, pk).tournament}


@personal("tournaments/own_step.html", TOPIC)
def own_step(rendering: Rendering, viewer: Member, pk: int) -> Context:
    """Rendered once for all who stand alike."""
    history = rendering.once(_history, pk)
    signed_in, is_approved, is_organiser = (getattr(viewer, e, False) for e in Viewer._fields[:3])
    helpers, teams = rendering.once(_in_charge, history)
    led = tuple(each for each in teams if signed_in and each.captain_id == viewer.pk)
    kind = Viewer(signed_in, is_approved, is_organiser, is_organiser or viewer.pk in helpers, led)
    entry = rendering.for_all(steps.own_entries, viewer, history) if viewer.pk else None
    is_coming = rendering.once(steps.own_replies, history).get(viewer.pk)
    return rendering.once(_step, rendering, history, kind, entry, is_coming)


@personal("tournaments/own_matches.html")
def own_matches(rendering: Rendering, viewer: Member, pk: int) -> Context:
    """Those that have a time to agree or to keep, and any other that has no banner."""
    shown = [
        each
        for each in rendering.for_all(engagements_of, viewer, rendering.now)
        if each.match.official
        and each.match.table.round.tournament_id == pk
        and (not each.is_pressing or (each.booking and not each.is_at_hand))
    ]
    return {"user": viewer, "shown": shown} if shown else NOTHING


@personal("tournaments/what_follows.html", TOPIC)
def what_follows(rendering: Rendering, viewer: Member, pk: int, table_id: int) -> Context:
    """On the board of a tournament's match."""
    history = rendering.once(_history, pk)
    sequel = sequel_of(history, table_id, viewer.pk)
    return sequel._asdict() | {"tournament": history.tournament} if sequel else NOTHING


@shared("tournaments/overview.html", TOPIC)
def overview(
    rendering: Rendering, pk: int, round_number: int, link: str, category_id: int = 0
) -> Context:
    history = rendering.once(_history, pk)
    return _whole_field(rendering, pk, round_number, category_id) | {
        "path": history.tournament.get_absolute_url(),
        "link": link,
        "timetable": rendering.once(steps.stage_of_event, history)["timetable"],
        "stage_reached": len(history.knockout_rounds),
        "bracket": displays.bracket_columns(history),
    }


@shared("tournaments/past_event.html", TOPIC)
def past_event(rendering: Rendering, pk: int) -> Context:
    history = rendering.once(_history, pk)
    rows = rendering.once(History.standings_so_far, history)
    return {
        "tournament": history.tournament,
        "standings": rows,
        "has_points": any(each.entry.placing.points is not None for each in rows),
        "prizes": rendering.once(event_prizes, history),
        "are_awarded": True,
    }


@shared("tournaments/slides.html", TOPIC)
def slides(rendering: Rendering, pk: int, round_number: int, link: str) -> Context:
    context = _whole_field(rendering, pk, round_number)
    context["link"] = link
    context["takes_entries"] = context["tournament"].takes_entries(len(context["rounds"]))
    if len(context["tables"]) > TABLES_AT_A_GLANCE:
        context["seats"] = displays.by_name(context["tables"], context["byes"])
    return context


@shared("sections/slides.html", "tournaments")
def slides_of_sections(rendering: Rendering, pk: int, link: str) -> Context:
    own = slides(rendering, pk, 0, link)
    parts = [slides(rendering, each.pk, 0, link) for each in own["tournament"].sections]
    return own | {"parts": parts, "team_scores": rendering.once(_combined, rendering, pk)}


@shared("teams/combined.html", "tournaments")
@shared("teams/everything.html", "tournaments")
def all_teams(rendering: Rendering, pk: int) -> Context:
    return _whole_field(rendering, pk, 0) | {"combined": rendering.once(_combined, rendering, pk)}


@shared("teams/live_encounter.html", TOPIC)
def encounter(rendering: Rendering, pk: int, round_number: int, number: int) -> Context:
    context = rendering.once(_round, rendering.once(_history, pk), round_number)
    for row in context["encounters"]:
        if (row.encounter.round.number, row.encounter.number) == (round_number, number):
            return context | {"row": row}
    raise Http404


@shared("tournaments/paper.html", TOPIC)
def paper(
    rendering: Rendering, pk: int, kind: str, round_number: int, category_id: int = 0
) -> Context:
    context = _whole_field(rendering, pk, round_number, category_id)
    return context | {
        "path": reverse("sheet", args=[context["tournament"].slug, kind]),
        "kind": kind,
        "sheets": SHEETS,
        "seats": displays.by_name(context["tables"], context["byes"]),
    }


@shared("tournaments/grid.html", TOPIC)
def crosstable(rendering: Rendering, pk: int) -> Context:
    history = rendering.once(_history, pk)
    rows = rendering.once(History.standings_so_far, history)
    return {
        "tournament": history.tournament,
        "standings": rows,
        "has_trf": (
            has_trf := history.tournament.table_size == 2 and history.tournament.system.has_rounds
        ),
        "left_out": left_out_of_trf(history) if has_trf else [],
        "columns": range(columns := max((len(row.standing.card.lines) for row in rows), default=0)),
        "unfilled": {row.entry.number: columns - len(row.standing.card.lines) for row in rows},
        "teams": (teams := Teams(history) if history.tournament.team_boards else None),
        "grid": displays.all_play_all(rows)
        if history.tournament.system.cycles and not teams
        else None,
    }


@shared("tournaments/coming_rounds.html", TOPIC)
def fixtures(rendering: Rendering, pk: int, number: int) -> Context:
    history = rendering.once(_history, pk)
    page = Page(
        coming := Fixtures(history), number, 1 + FIXTURES_A_PAGE // (len(history.entries) or 1)
    )
    return {"numbered": coming.competitors, "page": page, "is_drawn": bool(history.rounds)}


@shared("tournaments/player_card.html", TOPIC)
def player_card(rendering: Rendering, pk: int, number: int) -> Context:
    history = rendering.once(_history, pk)
    row = next(
        (r for r in rendering.once(History.standings, history) if r.entry.number == number), None
    )
    if row is None:
        raise Http404
    table_ids = {at: table_id for at, (table_id, *_line) in enumerate(row.entry.results, start=1)}
    for each in history.meetings if history.tournament.system.has_rounds else ():
        if each.pair == 0 and any(player.number == number for player in each.players):
            table_ids[each.round] = each.table_id
    return {
        "tournament": history.tournament,
        "numbered": history.entries,
        "row": row,
        "lines": dict(enumerate(history.cards[number].lines, start=1))
        | dict(enumerate(row.standing.card.lines, start=1)),
        "table_ids": table_ids,
    }


def _history(pk: int) -> History:
    return History(get_object_or_404(Tournament, pk=pk))


def _round(history: History, number: int) -> Context:
    return displays.round_context(history, displays.chosen_round(history, number))


def _combined(rendering: Rendering, pk: int) -> list[TeamPlace]:
    own = rendering.once(_history, pk).tournament
    sections = own.sections if own.has_team_scores else []
    return scores_of_sections((rendering.once(_history, e.pk) for e in sections), own.team_best)


def _in_charge(history: History) -> tuple[set[int], list[Team]]:
    tournament = history.tournament
    teams = list(tournament.teams.exclude(captain=None)) if tournament.team_boards else []
    return set(tournament.helpers.values_list("member", flat=True)), teams


def _categories(chosen: int) -> Context:
    return {"categories": Category.objects.all(), "category": category_numbered(chosen)}


def _whole_field(rendering: Rendering, pk: int, round_number: int, category_id: int = 0) -> Context:
    history, chosen = rendering.once(_history, pk), _categories(category_id)
    tournament, rows = history.tournament, rendering.once(History.standings_so_far, history)
    return (
        rendering.once(_round, history, round_number)
        | chosen
        | {
            "entries": tournament.entries.select_related("member"),
            "standings": rows_in(chosen["category"], rows),
            "zones": zones_of(tournament, rows),
            "is_mid_round": any(each.ended_at is None for each in history.rounds),
            "team_scores": scores_of(rows, tournament.team_best)
            if tournament.has_team_scores
            else [],
            "prizes": rendering.once(event_prizes, history),
            "are_awarded": tournament.is_over,
        }
    )


def _step(
    rendering: Rendering,
    history: History,
    viewer: Viewer,
    entry: steps.OwnEntry | None,
    is_coming: bool | None,
) -> Context:
    return rendering.once(steps.stage_of_event, history) | {
        "viewer": viewer,
        "own_entry": entry,
        "is_coming": is_coming,
    }

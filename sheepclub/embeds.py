"""Tables that a club can frame in its own website."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils import timezone

from games.players.models import Category
from games.players.web import category_asked, club_of
from games.ratings.queries import all_ladders
from games.ratings.standings import top_of
from sheepclub.middleware import POLICY
from tournaments.models import Series, Tournament
from tournaments.queries.categories import category_numbered, rows_in
from tournaments.queries.history import History
from tournaments.queries.series import SeriesTable
from tournaments.queries.teams import Teams

USUAL_ROWS, MOST_ROWS = 20, 200


def ladder(request: HttpRequest, game: str, variant: str) -> HttpResponse:
    shown = next(
        (each for each in all_ladders() if (each.game, each.variant) == (game, variant)), None
    )
    if shown is None:
        raise Http404
    return _framed(
        request, shown, {"rungs": top_of(shown, _rows(request), timezone.now(), _category(request))}
    )


def standings(request: HttpRequest, slug: str) -> HttpResponse:
    played = History(tournament := get_object_or_404(Tournament, slug=slug))
    rows = rows_in(_category(request), played.standings_so_far())
    teams = Teams(played) if tournament.team_boards else None
    context = {"tournament": tournament, "standings": rows[: _rows(request)], "teams": teams}
    return _framed(request, tournament, context)


def series(request: HttpRequest, slug: str) -> HttpResponse:
    table = SeriesTable(get_object_or_404(Series, slug=slug), _category(request))
    return _framed(request, table.series, {"table": table, "rows": table.rows[: _rows(request)]})


def _category(request: HttpRequest) -> Category | None:
    return category_numbered(category_asked(request))


def _rows(request: HttpRequest) -> int:
    asked = request.GET.get("rows", "")
    return min(int(asked), MOST_ROWS) if asked.isdecimal() and len(asked) < 6 else USUAL_ROWS


def _framed(request: HttpRequest, subject: Any, context: dict[str, Any]) -> HttpResponse:
    if club_of(request).is_private:
        raise Http404
    # Without the request, so that it holds nothing of whoever is signed in, and no button.
    page = render_to_string("embed.html", context | {"subject": subject, "club": club_of(request)})
    policy = POLICY.replace("frame-ancestors 'none'", "frame-ancestors *")
    response = HttpResponse(page, headers={"Content-Security-Policy": policy})
    response.xframe_options_exempt = True
    return response

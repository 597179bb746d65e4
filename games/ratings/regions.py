from datetime import date

from django.shortcuts import get_object_or_404

from games.live.regions import Context, shared
from games.live.rendering import Rendering
from games.players.models import Category, Club
from games.players.names import plain
from games.players.paging import Page
from games.ratings import month
from games.ratings.models import ORIGINS, Ladder, RatingSettings
from games.ratings.queries import first_ladder_in_use, with_lines
from games.ratings.standings import Standing, add_detail, top_of

RECENT_RESULTS = 10
RUNGS_A_PAGE = 50


@shared("ratings/standing.html", "ladders")
def standing(
    rendering: Rendering,
    game: str,
    variant: str,
    number: int,
    search: str,
    day: str,
    is_understood: bool,
    category_id: int | None = None,
) -> Context:
    context: Context = {
        "elo": RatingSettings.current(),
        "is_filtered": search or day or category_id or not is_understood,
    }
    stored = Ladder.objects.filter(game=game, variant=variant).first()
    if stored is None or not is_understood:
        return context
    club = Club.objects.get()
    end = club.end_of(date.fromisoformat(day) if day else club.day_at(rendering.now))
    category = get_object_or_404(Category, pk=category_id) if category_id else None
    rungs = Standing(stored, end, bool(day), plain(search), category)
    page = Page(rungs, number, RUNGS_A_PAGE, q=search, on=day, category=str(category_id or ""))
    add_detail(stored, page, end)
    results = with_lines(ORIGINS.joined_to(stored.results.filter(played_at__lt=end)))
    if not context["is_filtered"]:
        context["climbers"] = month.climbers(stored, rendering.now)
        context["upsets"] = month.upsets(stored, rendering.now)
    return context | {
        "ladder": stored,
        "can_challenge": not day,
        "page": page,
        "results": results.order_by("-played_at", "-pk")[:RECENT_RESULTS],
        "is_folding": stored.stale_at is not None,
    }


@shared("ratings/top.html", "ladders")
def top(rendering: Rendering, count: int) -> Context:
    ladder = first_ladder_in_use()
    return {"ladder": ladder, "rungs": top_of(ladder, count, rendering.now)}

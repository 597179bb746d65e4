"""What anyone can see of a tournament."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from games.players.paging import page_number
from games.players.web import category_asked, download, download_csv
from tournaments.models import Tournament
from tournaments.queries.categories import category_numbered
from tournaments.queries.exports import as_csv, as_trf
from tournaments.views.common import round_asked, with_tournament


def index(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/index.html", {"page_number": page_number(request)})


@with_tournament
def detail(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context = {"tournament": tournament, "round_number": round_asked(request)}
    context["category_id"] = category_asked(request)
    page = "past" if tournament.is_from_sheet else "detail"
    return render(request, f"tournaments/{page}.html", context)


@with_tournament
def crosstable(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if tournament.is_from_sheet:
        return redirect(tournament)
    return render(request, "tournaments/crosstable.html", {"tournament": tournament})


@with_tournament
def fixtures(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context = {"tournament": tournament, "page_number": page_number(request)}
    return render(request, "tournaments/fixtures.html", context)


@with_tournament
def player_card(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    if (
        tournament.status == Tournament.Status.OPEN
        and tournament.seeding != Tournament.Seeding.GIVEN
    ):
        # Round 1 has been undone, and the starting numbers with it.
        return redirect(tournament)
    if tournament.is_from_sheet:
        return redirect(get_object_or_404(tournament.entries, number=number).member)
    return render(request, "tournaments/card.html", {"tournament": tournament, "number": number})


@with_tournament
def standings_csv(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    category = category_numbered(category_asked(request))
    return download_csv(
        as_csv(tournament, tournament.tiebreak_order, category), f"{tournament.slug}.csv"
    )


@with_tournament
def trf(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return download(as_trf(tournament), "text/plain", f"{tournament.slug}.trf")

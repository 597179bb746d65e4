"""Sheets to print, and the projector."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.players.web import category_asked
from tournaments.models import Tournament
from tournaments.views.common import round_asked, with_tournament
from tournaments.wording import SHEETS


@with_tournament
def sheet(request: HttpRequest, tournament: Tournament, kind: str) -> HttpResponse:
    if kind not in SHEETS:
        raise Http404
    context = {
        "tournament": tournament,
        "round_number": round_asked(request),
        "kind": kind,
        "category_id": category_asked(request),
        "sheets": SHEETS,
    }
    return render(request, "tournaments/sheet.html", context)


@with_tournament
def projector(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context = {"tournament": tournament, "round_number": round_asked(request)}
    return render(request, "tournaments/projector.html", context)

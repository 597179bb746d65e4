"""Sheets to print, and the projector."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from tournaments.models import Tournament
from tournaments.queries import displays
from tournaments.queries.history import History
from tournaments.views.common import chosen_round, with_tournament

# With more, the projector also lists the players by name.
TABLES_AT_A_GLANCE = 10
SHEETS = {
    "tables": _("Pairings by table"),
    "names": _("Pairings by name"),
    "slips": _("Result slips"),
    "standings": _("Standings"),
}


@with_tournament
def sheet(request: HttpRequest, tournament: Tournament, kind: str) -> HttpResponse:
    if kind not in SHEETS:
        raise Http404
    history = History(tournament)
    context = displays.round_context(history, chosen_round(request, history.rounds))
    context |= {
        "kind": kind,
        "sheets": SHEETS,
        "seats": displays.by_name(context["tables"], context["byes"]),
        "standings": history.standings() if kind == "standings" else [],
    }
    return render(request, "tournaments/sheet.html", context)


@with_tournament
def projector(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    history = History(tournament)
    context = displays.round_context(history, chosen_round(request, history.rounds))
    context |= {
        "entries": tournament.entries.select_related("member"),
        "standings": history.standings() if history.rounds else [],
    }
    if len(context["tables"]) > TABLES_AT_A_GLANCE:
        context["seats"] = displays.by_name(context["tables"], context["byes"])
    return render(request, "tournaments/projector.html", context)

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.rules.catalogue import GAMES


def rules(request: HttpRequest, game: str = next(iter(GAMES))) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    return render(request, f"rules/{game}.html", {"rules": GAMES[game], "games": GAMES.values()})

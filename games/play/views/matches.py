from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from games.play import history
from games.play.messages import state_messages
from games.play.models import Game, Match
from games.play.queries import (
    decided_matches,
    forfeit_to_overturn,
    legs_to_arrange,
    listed_matches,
    position_in,
)
from games.players.actions.stand_ins import player_id
from games.players.paging import page_number, page_of
from games.ratings.queries import ladder_tabs


@never_cache
def match(request: HttpRequest, pk: int, leg: int | None = None) -> HttpResponse:
    """The live board, or with `leg` that one game to look through."""
    shown: Match = get_object_or_404(listed_matches(), pk=pk)
    if leg is not None and not 1 <= leg <= shown.leg:
        raise Http404
    if shown.leg == 0 and shown.bookings.exists():
        return redirect(shown.times_url)
    if shown.leg == 0:
        return render(request, "play/result.html", {"match": shown})
    if shown.is_playing and leg == shown.leg:
        leg = None
    position = _position(request, pk)
    context = {
        "match": shown,
        "position": position,
        "can_arrange": bool(position and legs_to_arrange(shown)),
        "was_missed": forfeit_to_overturn(shown) is not None,
        "is_live": shown.is_playing and leg is None,
        "state": state_messages(shown, timezone.now(), leg)[position],
    }
    return render(request, "play/match.html", context)


@never_cache
def views_by_move(request: HttpRequest, pk: int, leg: int) -> HttpResponse:
    game = get_object_or_404(Game, match_id=pk, leg=leg)
    return JsonResponse({"views": history.views_by_move(game, _position(request, pk))})


def record(request: HttpRequest, pk: int, leg: int) -> HttpResponse:
    game = get_object_or_404(Game, match_id=pk, leg=leg)
    response = JsonResponse(history.public_record(game), json_dumps_params={"indent": 1})
    filename = f"{game.match.game}-{game.match_id}-leg-{game.leg}.json"
    response["Content-Disposition"] = f'attachment; filename="{filename}"'
    return response


def archive(request: HttpRequest) -> HttpResponse:
    return render(request, "play/archive.html", {"page": page_of(request, decided_matches(), 30)})


def solo_scores(request: HttpRequest, game: str, variant: str) -> HttpResponse:
    tab = next((each for each in ladder_tabs() if each.url == request.path), None)
    if tab is None:
        raise Http404
    context = {
        "tab": tab,
        "game": game,
        "variant": variant,
        "page_number": page_number(request),
    }
    return render(request, "play/best_scores.html", context)


def _position(request: HttpRequest, match_id: int) -> int:
    return position_in(match_id, player_id(request.user, request.session))

"""The analysis board, alone or with a finished game on it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.play.models import Game
from games.players.permissions import Forbidden
from games.rules.contract import STANDARD
from games.rules.errors import Refused
from games.rules.shepherds_and_wolf.notation import write_move
from games.rules.shepherds_and_wolf.solver import best_moves
from games.study.analysis import (
    RULES,
    accuracy,
    analyse,
    best_line,
    position_from,
    step_json,
    value_json,
)
from games.study.queries import is_in_play, judged_moves
from games.study.views.common import answers_in_json, asked_position, student


@never_cache
def board(request: HttpRequest) -> HttpResponse:
    student(request)
    fault = ""
    try:
        position, variant = asked_position(request)
    except Refused as refusal:
        position, variant, fault = position_from("", STANDARD), STANDARD, str(refusal)
    context = {
        "rules": RULES,
        "fault": fault,
        "study": {"variant": variant, "steps": [step_json(position)]},
    }
    return render(request, "study/analysis.html", context, status=400 if fault else 200)


@answers_in_json
def verdict(request: HttpRequest) -> HttpResponse:
    position, variant = asked_position(request)
    return JsonResponse(analyse(position, not is_in_play(position, variant, student(request))))


@never_cache
def review(request: HttpRequest, pk: int, leg: int) -> HttpResponse:
    student(request)
    game = get_object_or_404(Game, match_id=pk, leg=leg, match__game=RULES.key)
    if game.is_playing or (game.match.is_playing and not game.match.is_practice):
        raise Forbidden(_("A game can be reviewed once its match is over."))
    judged, start = judged_moves(game), RULES.start(game.setup).position
    steps = [step_json(start) | value_json(start)]
    steps += [
        step_json(each.before.after(each.move), each.move)
        | value_json(each.before.after(each.move))
        for each in judged
    ]
    players = {seat.number: seat.participant.member for seat in game.seats.all()}
    slips = {number: each for number, each in enumerate(judged, start=1) if each.threw_win_away}
    context = {
        "rules": RULES,
        "game": game,
        "legs": game.match.games.exclude(status=Game.Status.PLAYING),
        "players": [
            (each, RULES.role_title(seat), *accuracy(judged, seat))
            for seat, each in players.items()
        ],
        "slips": [
            (
                number,
                players[each.before.to_move],
                write_move(each.move),
                write_move(best_moves(each.before)[0]),
            )
            for number, each in slips.items()
        ],
        "study": {
            "variant": game.match.variant,
            "steps": steps,
            "lines": {number: best_line(each.before) for number, each in slips.items()},
            "bottom": next(
                (seat for seat, each in players.items() if each.pk == student(request)), 1
            ),
        },
    }
    return render(request, "study/analysis.html", context)

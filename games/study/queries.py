from typing import Any

from django.db.models import Q, Sum
from django.utils.translation import gettext as _

from games.play.models import Game, Match
from games.players.models import Member
from games.players.permissions import Forbidden
from games.rules.shepherds_and_wolf.board import Position
from games.rules.shepherds_and_wolf.drawn_starts import may_follow
from games.rules.shepherds_and_wolf.notation import read_position
from games.study.analysis import RULES, Judged, judge
from games.study.models import Accuracy

# Before this many moves, some game or other is always in any given position.
OPENING_MOVES = 4


def judged_moves(game: Game) -> list[Judged]:
    played = (action.move for action in game.actions() if not action.exit)
    return judge(RULES.start(game.setup).position, played)


def accuracy_by_role(member: Member) -> list[dict[str, Any]]:
    own = Accuracy.objects.filter(seat__participant__member=member, mattered__gt=0)
    sums = own.order_by("seat__number").values_list("seat__number")
    return [
        {"role": RULES.role_title(seat), "percent": round(100 * good / mattered), "moves": mattered}
        for seat, good, mattered in sums.annotate(Sum("good"), Sum("mattered"))
    ]


def require_no_rated_game(player_id: int | None) -> None:
    own = Match.objects.filter(participants__member=player_id or 0, status=Match.Status.PLAYING)
    if own.filter(rated=True, online=True, pace=Match.Pace.LIVE, is_booked=False).exists():
        raise Forbidden(_("The solver keeps quiet until your rated match is over."))


def is_in_play(position: Position, variant: str, player_id: int | None) -> bool:
    """Whether it is within a move of a board in play, or could give away a drawn start."""
    if _is_on_a_real_board(position, variant, player_id):
        return True
    playing = Game.objects.filter(
        match__status=Match.Status.PLAYING, match__game=RULES.key, match__variant=variant
    ).select_related("match")
    own = Q(match__participants__member=player_id or 0)
    if playing.filter(own, deal__has_key="start", match__has_bots=False).exists():
        return True
    is_under_way = Q(move_count__gte=OPENING_MOVES) | Q(deal__has_key="start")
    watched = playing.filter(
        own | Q(is_under_way, match__has_bots=False), status=Game.Status.PLAYING
    )
    onward = {position, *map(position.after, position.moves)}
    boards = (game.state().position for game in watched)
    return any(now in onward or position in map(now.after, now.moves) for now in boards)


def _is_on_a_real_board(position: Position, variant: str, player_id: int | None) -> bool:
    """Nobody knows how far such a game has got, so whatever can follow from its start is shut."""
    hall = Match.objects.filter(
        status=Match.Status.PLAYING, game=RULES.key, variant=variant, deal__isnull=False
    )
    if hall.filter(participants__member=player_id or 0).exists():
        return True
    onward = {position, *map(position.after, position.moves)}
    for written, is_booked in set(hall.values_list("deal__start", "is_booked")):
        start = read_position(written, position.stride)
        # A league's match waits for days, and would shut most of the solver to everyone.
        is_near = start in onward or position in map(start.after, start.moves)
        if is_near or (not is_booked and may_follow(position, start)):
            return True
    return False

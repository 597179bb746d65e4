"""Lets the computer players of a match act. When they are next due is a row like any deadline."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from threading import Lock

from django.utils import timezone

from games.bots.arena import asking_order
from games.bots.contract import Sight
from games.bots.thinker import think_elsewhere
from games.live.sweeps import sweep_each
from games.live.uptime import sweep_time
from games.play.actions.moves import play_move
from games.play.models import Game, Match
from games.rules.contract import Json
from games.rules.errors import Refused

TRY_AGAIN_AFTER = timedelta(seconds=5)
AT_ONCE = 50
# There is one thinker, so a second sweep would only take a thread from the clocks.
_sweeping = Lock()


def sweep(now: datetime | None = None) -> None:
    if sweep_time(now) is None or not _sweeping.acquire(blocking=False):
        return
    try:
        due = Match.objects.filter(bots_due_at__lte=now or timezone.now()).order_by("bots_due_at")
        sweep_each(due.values_list("pk", flat=True)[:AT_ONCE], act, now)
    finally:
        _sweeping.release()


def act(
    match_id: int, now: datetime, think: Callable[[str, Sight], Json | None] = think_elsewhere
) -> None:
    """Holds no lock while a bot thinks. Its move is then judged like anyone's."""
    row = Match.objects.filter(pk=match_id)
    # The retry is booked first, in case of a crash, and keeps other workers off this match.
    if not row.filter(bots_due_at__lte=now).update(bots_due_at=now + TRY_AGAIN_AFTER):
        return
    match = row.get()
    game = match.games.filter(status=Game.Status.PLAYING).first()
    if game and game.turn and not match.paused_at:
        players = match.participants.exclude(member__bot="").select_related("member")
        bots = {match.seat_of(each.position, game.leg): each.member for each in players}
        seats = [seat for seat in asking_order(game.turn, match.players) if seat in bots]
        for seat, view in zip(seats, match.rules.views(game.state(), seats), strict=True):
            started = timezone.now()
            move = think(bots[seat].bot, Sight(match.variant, match.options, seat, view))
            now += timezone.now() - started
            if move is not None:
                # Someone has moved meanwhile, which has made the bots due again.
                with suppress(Refused):
                    play_move(
                        match.pk,
                        bots[seat].pk,
                        game.leg,
                        game.move_count,
                        move,
                        now,
                        clock=_running_from(now),
                    )
                return
    row.filter(version=match.version).update(bots_due_at=None)


def _running_from(moment: datetime) -> Callable[[], datetime]:
    started = timezone.now()
    return lambda: moment + (timezone.now() - started)

"""Learning from finished matches, and choosing puzzles."""

from datetime import date, datetime
from random import Random

from django.db import transaction

from games.live.sweeps import sweep_each
from games.play.actions.locks import lock_match
from games.play.models import Match
from games.rules.contract import STANDARD
from games.rules.shepherds_and_wolf.game import STRIDES
from games.rules.shepherds_and_wolf.notation import write_position
from games.study.analysis import accuracy
from games.study.models import Accuracy, Puzzle
from games.study.puzzles import draw_puzzle, is_puzzle
from games.study.queries import judged_moves

REVIEWS_AT_ONCE = 100
SHARE_FROM_THE_CLUB = 0.3


def sweep() -> None:
    waiting = Match.objects.filter(awaits_review=True).values_list("pk", flat=True)
    sweep_each(waiting[:REVIEWS_AT_ONCE], review)


def review(match_id: int, now: datetime) -> None:
    """Note each player's accuracy, and keep as a puzzle any only move that they missed."""
    match = Match.objects.get(pk=match_id)
    judged = {game: judged_moves(game) for game in match.games.all()}
    scores = [
        Accuracy(seat=seat, good=good, mattered=mattered)
        for game, moves in judged.items()
        for seat in game.seats.all()
        for good, mattered in [accuracy(moves, seat.number)]
    ]
    missed = {
        write_position(each.before): game
        for game, moves in judged.items()
        for each in moves
        if not (match.has_bots or match.is_playing)
        and each.threw_win_away
        and is_puzzle(each.before)
    }
    with transaction.atomic():
        locked = lock_match(match_id)
        if not locked.awaits_review or locked.version != match.version:
            return
        locked.awaits_review = False
        locked.save(update_fields=["awaits_review"])
        Accuracy.objects.bulk_create(
            scores,
            update_conflicts=True,
            unique_fields=["seat"],
            update_fields=["good", "mattered"],
        )
        for position, game in missed.items():
            if not Puzzle.objects.filter(variant=match.variant, position=position).exists():
                Puzzle.objects.create(variant=match.variant, position=position, game=game)


def puzzle_of(day: date) -> Puzzle:
    """Every other day, the latest from the club's games that has not had its day."""
    if stored := Puzzle.objects.filter(day=day).first():
        return stored
    unused = Puzzle.objects.filter(day=None).last() if day.toordinal() % 2 else None
    chosen = unused or _drawn(Random(day.toordinal()))
    with transaction.atomic():
        facts = {"variant": chosen.variant, "position": chosen.position, "game": chosen.game}
        puzzle, is_new = Puzzle.objects.get_or_create(day=day, defaults=facts)
        if is_new and unused:
            unused.delete()
    return puzzle


def any_puzzle(chance: Random) -> Puzzle:
    from_games = Puzzle.objects.filter(game__isnull=False).order_by("pk")
    if chance.random() < SHARE_FROM_THE_CLUB and (count := from_games.count()):
        return from_games[chance.randrange(count)]
    return _drawn(chance)


def _drawn(chance: Random) -> Puzzle:
    variant = chance.choice([STANDARD, *STRIDES])
    return Puzzle(variant=variant, position=write_position(draw_puzzle(STRIDES[variant], chance)))

"""Learning from finished matches, and choosing puzzles."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from random import Random

from django.db import transaction

from games.live.sweeps import sweep_each
from games.play.models import Game, Match, Move, Seat
from games.rules.contract import STANDARD, Json
from games.rules.shepherds_and_wolf.game import STRIDES
from games.rules.shepherds_and_wolf.notation import write_position
from games.study.analysis import RULES, accuracy, judge
from games.study.models import Accuracy, Puzzle
from games.study.puzzles import draw_puzzle, is_puzzle

REVIEWS_AT_ONCE = 100
SHARE_FROM_THE_CLUB = 0.3


def sweep() -> None:
    waiting = Match.objects.filter(awaits_review=True).values_list("pk", flat=True)
    if not (ids := list(waiting[:REVIEWS_AT_ONCE])):
        return
    try:
        review_together(ids)
    except Exception:
        # One by one, so that a broken match is logged and holds up no other.
        sweep_each(ids, review)


def review(match_id: int, now: datetime) -> None:
    review_together([match_id])


def review_together(match_ids: Sequence[int]) -> None:
    """Note each player's accuracy, and keep as a puzzle any only move that they missed."""
    matches = Match.objects.in_bulk(match_ids)
    games = Game.objects.filter(match__in=match_ids).order_by("pk").in_bulk()
    played: dict[int, list[Json]] = defaultdict(list)
    judged = {}
    moves = Move.objects.filter(game__in=list(games), exit="")
    for game_id, move in moves.values_list("game", "move"):
        played[game_id].append(move)
    for game in games.values():
        game.match = matches[game.match_id]
        judged[game.pk] = judge(RULES.start(game.setup).position, played[game.pk])
    seats = Seat.objects.filter(game__in=list(games)).values_list("pk", "game", "number")
    scores = [
        (games[game_id].match_id, Accuracy(seat_id=pk, good=good, mattered=mattered))
        for pk, game_id, number in seats
        for good, mattered in [accuracy(judged[game_id], number)]
    ]
    missed = {
        (game.match.variant, write_position(each.before)): game
        for game in games.values()
        for each in judged[game.pk]
        if not (game.match.has_bots or game.match.is_playing)
        and each.threw_win_away
        and is_puzzle(each.before)
    }
    with transaction.atomic():
        waiting = Match.objects.filter(pk__in=match_ids, awaits_review=True)
        versions = waiting.select_for_update(skip_locked=True).values_list("pk", "version")
        unchanged = {pk for pk, version in versions if version == matches[pk].version}
        Match.objects.filter(pk__in=unchanged).update(awaits_review=False)
        Accuracy.objects.bulk_create(
            (score for match_id, score in scores if match_id in unchanged),
            update_conflicts=True,
            unique_fields=["seat"],
            update_fields=["good", "mattered"],
        )
        known = Puzzle.objects.filter(position__in=[position for _variant, position in missed])
        kept = set(known.values_list("variant", "position"))
        Puzzle.objects.bulk_create(
            Puzzle(variant=variant, position=position, game=game)
            for (variant, position), game in missed.items()
            if game.match_id in unchanged and (variant, position) not in kept
        )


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

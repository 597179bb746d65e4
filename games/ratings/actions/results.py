"""Changing the log of rated results, and the settings and starting ratings behind it."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import prefetch_related_objects

from games.live.publish import refresh_pages
from games.players.models import Member
from games.players.permissions import require_organiser
from games.ratings.actions.folding import fold_some, mark_stale, store_ratings
from games.ratings.models import Ladder, Rating, RatingSettings, Result, ResultLine
from games.ratings.outcomes import NewResult, Part
from games.ratings.queries import all_ladders
from games.rules.elo import Strength

CARRIED_ON = ("value", "results", "last_played")


def lock_ladder(game: str, variant: str) -> Ladder:
    return Ladder.objects.select_for_update().get_or_create(game=game, variant=variant)[0]


@transaction.atomic
def record_result(
    game: str, variant: str, legs: int, parts: Mapping[int, Part], played_at: datetime
) -> Result:
    """Rate one result, given each member's part by id. It may lie in the past."""
    ladder = lock_ladder(game, variant)
    was_current = ladder.stale_at is None
    new = NewResult(played_at, legs, parts)
    if was_current and (result := _append(ladder, new)):
        return result
    [result] = add_results(ladder, [new])
    if was_current:
        fold_some(ladder)
    return result


def _append(ladder: Ladder, new: NewResult) -> Result | None:
    """The short way, for a result that is the latest of each of its players."""
    elo = RatingSettings.current().elo
    rows = ladder.ratings.filter(member__in=list(new.parts))
    stored = {row["member_id"]: row for row in rows.values("member_id", *CARRIED_ON)}
    ratings = [
        Rating(ladder=ladder, **stored.get(pk, {"member_id": pk, "value": elo.start}))
        for pk in new.parts
    ]
    if any(each.last_played and each.last_played > new.played_at for each in ratings):
        return None
    result = _result(ladder, new)
    result.save()
    lines = _lines(result, new.parts)
    before = [Strength(each.value, each.results) for each in ratings]
    after = elo.rate(before, [line.game_points for line in lines], new.legs)
    for rating, line, old, now in zip(ratings, lines, before, after, strict=True):
        line.before, line.after, line.results_before = old.rating, now.rating, old.results
        rating.value, rating.results, rating.last_played = now.rating, now.results, new.played_at
        rating.last_change = line.change or 0
    Rating.objects.bulk_create(
        ratings,
        update_conflicts=True,
        unique_fields=["ladder", "member"],
        update_fields=["value", "results", "last_change", "last_played"],
    )
    ResultLine.objects.bulk_create(lines)
    refresh_pages("ladders")
    return result


def _result(ladder: Ladder, new: NewResult) -> Result:
    return Result(
        ladder=ladder, played_at=new.played_at, legs=new.legs, fingerprint=new.fingerprint()
    )


def add_results(ladder: Ladder, new: Sequence[NewResult]) -> list[Result]:
    """Put results in the log of a locked ladder, and leave the folding for later."""
    results = Result.objects.bulk_create(_result(ladder, each) for each in new)
    ResultLine.objects.bulk_create(
        line
        for result, each in zip(results, new, strict=True)
        for line in _lines(result, each.parts)
    )
    if results:
        mark_stale(ladder, min(result.place for result in results))
    return results


@transaction.atomic
def amend_result(result: Result, parts: Mapping[int, Part]) -> None:
    """With no parts, the result is removed."""
    ladder = Ladder.objects.select_for_update().get(pk=result.ladder_id)
    was_current = ladder.stale_at is None
    dropped = set(result.lines.values_list("member_id", flat=True)) - set(parts)
    mark_stale(ladder, result.place)
    result.lines.all().delete()
    if parts:
        result.fingerprint = NewResult(result.played_at, result.legs, parts).fingerprint()
        result.save()
        ResultLine.objects.bulk_create(_lines(result, parts))
    else:
        result.delete()
    store_ratings(ladder, dropped)
    if was_current:
        fold_some(ladder)


def rewrite_result(ladder: Ladder, result: Result, new: NewResult) -> None:
    """On a locked ladder, with the same players. The folding is left for later."""
    mark_stale(ladder, min(result.place, (new.played_at, result.pk)))
    result.played_at, result.fingerprint = new.played_at, new.fingerprint()
    result.save()
    result.lines.all().delete()
    ResultLine.objects.bulk_create(_lines(result, new.parts))


def remove_results(ladder: Ladder, results: Sequence[Result]) -> None:
    """From a locked ladder. The folding is left for later."""
    if results:
        lines = ResultLine.objects.filter(result__in=results)
        members = set(lines.values_list("member_id", flat=True))
        mark_stale(ladder, min(each.place for each in results))
        Result.objects.filter(pk__in=[each.pk for each in results]).delete()
        store_ratings(ladder, members)


def restore_starting_ratings(ladder: Ladder, starts: Mapping[int, float | None]) -> None:
    """On a locked ladder, by member id, even for those who have played there since."""
    ratings = list(ladder.ratings.filter(member__in=list(starts)))
    for rating in ratings:
        rating.start = starts[rating.member_id]
    Rating.objects.bulk_update(ratings, ["start"])
    lines = ResultLine.objects.filter(ladder=ladder, member__in=list(starts))
    if first := lines.order_by("played_at", "result_id").first():
        mark_stale(ladder, (first.played_at, first.result_id))
    store_ratings(ladder, list(starts))
    refresh_pages("ladders")


@transaction.atomic
def save_settings(settings: RatingSettings, by: Member) -> None:
    """Ratings follow from the results and these settings, so every ladder is worked out anew."""
    require_organiser(by)
    settings.save()
    for ladder in Ladder.objects.select_for_update().order_by("pk"):
        if first := ladder.results.order_by("played_at", "pk").first():
            mark_stale(ladder, first.place)
            fold_some(ladder)


@transaction.atomic
def set_starting_ratings(ratings: Mapping[int, float]) -> None:
    """By member id, on each ladder where that member has no result yet."""
    for each in all_ladders() if ratings else ():
        ladder = lock_ladder(each.game, each.variant)
        played = ResultLine.objects.filter(ladder=ladder, member__in=list(ratings))
        fresh = ratings.keys() - set(played.values_list("member_id", flat=True).distinct())
        Rating.objects.bulk_create(
            (
                Rating(ladder=ladder, member_id=pk, start=ratings[pk], value=ratings[pk])
                for pk in fresh
            ),
            update_conflicts=True,
            unique_fields=["ladder", "member"],
            update_fields=["start", "value"],
        )
    refresh_pages("ladders")


def clear_starting_ratings(member_ids: Collection[int]) -> None:
    """This takes them off each ladder where they have no result yet."""
    for each in all_ladders():
        ladder = lock_ladder(each.game, each.variant)
        played = ResultLine.objects.filter(ladder=ladder, member__in=member_ids).values("member")
        ladder.ratings.filter(member__in=member_ids).exclude(member__in=played).delete()
    refresh_pages("ladders")


@transaction.atomic
def move_results(source: Member, target: Member) -> None:
    """Make one member's results another's. The two must never have met."""
    for place in source.season_places.all():
        both = place.season.places.filter(ladder=place.ladder_id, member__in=[source, target])
        both.filter(pk__in=[each.pk for each in both][1:]).delete()
    source.season_places.update(member=target)
    for ladder in Ladder.objects.select_for_update().order_by("pk"):
        lines = ResultLine.objects.filter(ladder=ladder, member=source)
        moved = list(ladder.results.filter(lines__member=source))
        start = ladder.ratings.filter(member=source).values_list("start", flat=True).first()
        ladder.ratings.filter(member=source).delete()
        lines.update(member=target)
        if start is not None:
            ladder.ratings.get_or_create(member=target, defaults={"value": start})
            ladder.ratings.filter(member=target, start=None).update(start=start)
        prefetch_related_objects(moved, "lines")
        for result in moved:
            parts = {
                each.member_id: Part(each.game_points, each.score) for each in result.lines.all()
            }
            result.fingerprint = NewResult(result.played_at, result.legs, parts).fingerprint()
            result.save(update_fields=["fingerprint"])
        if first := ladder.results.filter(lines__member=target).order_by("played_at", "pk").first():
            mark_stale(ladder, first.place)
            fold_some(ladder)


def _lines(result: Result, parts: Mapping[int, Part]) -> list[ResultLine]:
    shared = {"result": result, "ladder_id": result.ladder_id, "played_at": result.played_at}
    return [
        ResultLine(
            **shared,
            member_id=member_id,
            game_points=part.game_points,
            share=part.game_points / (result.legs * (len(parts) - 1)),
            score=part.score,
        )
        for member_id, part in parts.items()
    ]

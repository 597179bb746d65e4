"""Folds the log into ratings, a short transaction at a time, so that no game waits for it.

A ladder remembers the first result that is out of date. Most changes are put right at once, and
the sweep carries on with any that reach further back.
"""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F

from games.live.publish import refresh_pages
from games.ratings.models import Ladder, Place, Rating, ResultLine
from games.ratings.queries import last_lines, refolded, results_from

RESULTS_AT_ONCE = 200


def mark_stale(ladder: Ladder, place: Place) -> None:
    _set_stale(ladder, min(place, ladder.stale_from or place))


def fold_some(ladder: Ladder) -> None:
    """The caller holds the ladder's lock."""
    if (start := ladder.stale_from) is None:
        return
    places = results_from(ladder, start, RESULTS_AT_ONCE + 1)
    lines = refolded(
        ladder,
        start,
        ResultLine.objects.filter(result__in=[pk for _at, pk in places[:RESULTS_AT_ONCE]]),
    )
    # As an upsert, which is many times faster than bulk_update.
    ResultLine.objects.bulk_create(
        lines,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["before", "after", "results_before"],
    )
    _set_stale(ladder, places[-1] if len(places) > RESULTS_AT_ONCE else None)
    store_ratings(ladder, {line.member_id for line in lines})
    if ladder.stale_at is None:
        refresh_pages("ladders")


def catch_up() -> bool:
    """Take one step on a ladder that is out of date, and say whether there was one."""
    behind = Ladder.objects.filter(stale_at__isnull=False)
    if not behind.exists():
        return False
    with transaction.atomic():
        for ladder in behind.select_for_update().order_by("pk")[:1]:
            fold_some(ladder)
    return True


def store_ratings(ladder: Ladder, member_ids: Collection[int]) -> None:
    """Copy each member's last line to their rating, unless the fold has yet to reach it."""
    latest, stale_from = last_lines(ladder, member_ids), ladder.stale_from
    ratings = [
        Rating(
            ladder=ladder,
            member_id=line.member_id,
            value=line.after or 0,
            results=line.results_before + 1,
            last_change=line.change or 0,
            last_played=line.played_at,
        )
        for line in latest.values()
        if stale_from is None or (line.played_at, line.result_id) < stale_from
    ]
    Rating.objects.bulk_create(
        ratings,
        update_conflicts=True,
        unique_fields=["ladder", "member"],
        update_fields=["value", "results", "last_change", "last_played"],
    )
    if unplayed := set(member_ids) - latest.keys():
        idle = ladder.ratings.filter(member__in=unplayed)
        idle.filter(start=None).delete()
        idle.update(value=F("start"), results=0, last_change=0, last_played=None)


def _set_stale(ladder: Ladder, place: Place | None) -> None:
    ladder.stale_at, ladder.stale_result = place or (None, 0)
    ladder.save(update_fields=["stale_at", "stale_result"])

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet, Subquery, Window
from django.db.models.functions import Rank
from django.urls import reverse
from django.utils.translation import gettext as _

from games.players.models import Member
from games.ratings.models import Ladder, Place, Rating, RatingSettings, Result, ResultLine
from games.rules.catalogue import all_variants, rules_for
from games.rules.elo import Strength
from games.rules.errors import Refused

# For more, reading the whole ladder is quicker than naming them in the query.
MANY_MEMBERS = 200


def all_ladders() -> list[Ladder]:
    """Every ladder that the games allow, stored or not."""
    rated = [(rules, variant) for rules, variant in all_variants() if variant.rated]
    return [Ladder(game=rules.key, variant=variant.key) for rules, variant in rated]


def ladders_in_use() -> list[Ladder]:
    """Those on which someone has played, in the usual order."""
    has_results = Exists(Result.objects.filter(ladder=OuterRef("pk")))
    used = {(each.game, each.variant): each for each in Ladder.objects.filter(has_results)}
    return [found for each in all_ladders() if (found := used.get((each.game, each.variant)))]


def first_ladder_in_use() -> Ladder:
    """Or simply the first, in a club that has no results."""
    return (ladders_in_use() or all_ladders())[0]


class Tab(NamedTuple):
    title: str
    url: str


def ladder_tabs() -> list[Tab]:
    """The ladders, then the best scores of each solo variant, then the seasons."""
    solo = [
        Tab(rules.full_title(variant.key), reverse("best-scores", args=[rules.key, variant.key]))
        for rules, variant in all_variants()
        if variant.seat_counts == (1,)
    ]
    return (
        [Tab(str(ladder), ladder.get_absolute_url()) for ladder in all_ladders()]
        + solo
        + [Tab(_("Seasons"), reverse("seasons"))]
    )


def ladder_rows(game: str, variant: str) -> QuerySet[Rating]:
    """A ladder, best first, with a `rank` on each row."""
    rules = rules_for(game)
    if not rules.variant(variant).rated:
        raise Refused(f"{rules.full_title(variant)} is unrated, so it has no ladder.")
    return (
        Rating.objects.filter(ladder__game=game, ladder__variant=variant, member__is_guest=False)
        .select_related("member")
        .annotate(rank=Window(Rank(), order_by=F("value").desc()))
        .order_by("-value", "member__plain_name", "member_id")
    )


def with_lines(results: QuerySet[Result]) -> QuerySet[Result]:
    return results.prefetch_related(Prefetch("lines", ResultLine.objects.select_related("member")))


def strengths(game: str, variant: str, member_ids: Iterable[int]) -> dict[int, Strength]:
    """Where each member stands now, or would start."""
    found = dict.fromkeys(member_ids, Strength(RatingSettings.current().start))
    rated = Rating.objects.filter(ladder__game=game, ladder__variant=variant)
    if len(found) < MANY_MEMBERS:
        rated = rated.filter(member__in=list(found))
    rows = rated.values_list("member_id", "value", "results")
    return found | {pk: Strength(value, results) for pk, value, results in rows if pk in found}


def results_from(ladder: Ladder, start: Place, limit: int) -> list[Place]:
    """In two queries, each of which is one range of the index."""
    places = ladder.results.order_by("played_at", "pk").values_list("played_at", "pk")
    found = list(places.filter(played_at=start[0], pk__gte=start[1])[:limit])
    return found + list(places.filter(played_at__gt=start[0])[: limit - len(found)])


def last_lines(
    ladder: Ladder, member_ids: Collection[int], before: Place | None = None
) -> dict[int, ResultLine]:
    own = ResultLine.objects.filter(ladder=ladder, member=OuterRef("pk"))
    if before:
        own = own.filter(played_at__lte=before[0]).exclude(
            played_at=before[0], result__gte=before[1]
        )
    last = Subquery(own.order_by("-played_at", "-result_id").values("pk")[:1])
    ids = Member.objects.filter(pk__in=member_ids).annotate(line=last).values("line")
    return {line.member_id: line for line in ResultLine.objects.filter(pk__in=ids)}


def refolded(ladder: Ladder, start: Place, found: QuerySet[ResultLine]) -> list[ResultLine]:
    """The lines of a run of results that begins at `start`, with their ratings worked out anew."""
    return _fold(ladder, start, with_legs(found))


def with_legs(found: QuerySet[ResultLine]) -> list[Any]:
    return list(found.annotate(legs=F("result__legs")).order_by("played_at", "result_id", "pk"))


def _fold(ladder: Ladder, start: Place, lines: list[Any]) -> list[ResultLine]:
    elo = RatingSettings.current().elo
    members = {line.member_id for line in lines}
    standing = dict.fromkeys(members, Strength(elo.start))
    started = ladder.ratings.filter(member__in=members).values_list("member_id", "start")
    standing |= {pk: Strength(rating) for pk, rating in started if rating is not None}
    for pk, last in last_lines(ladder, members, before=start).items():
        standing[pk] = Strength(last.after or 0, last.results_before + 1)
    for _result, group in groupby(lines, key=lambda line: line.result_id):
        table = list(group)
        before = [standing[line.member_id] for line in table]
        after = elo.rate(before, [line.game_points for line in table], table[0].legs)
        for line, old, new in zip(table, before, after, strict=True):
            line.before, line.after, line.results_before = old.rating, new.rating, old.results
            standing[line.member_id] = new
    return lines


def eventual_ratings(game: str, variant: str) -> dict[int, float]:
    """Everyone's rating by id, as it will be once the fold has caught up."""
    ladder = Ladder.objects.filter(game=game, variant=variant).first()
    if ladder is None:
        return {}
    ratings = dict(ladder.ratings.values_list("member_id", "value"))
    if start := ladder.stale_from:
        lines = refolded(ladder, start, _lines_from(ladder, start))
        ratings |= {line.member_id: line.after or 0 for line in lines}
    return ratings


def ratings_if(
    game: str, variant: str, removed: Sequence[ResultLine], added: Sequence[ResultLine]
) -> dict[int, float]:
    """As `eventual_ratings`, had the log been changed so. The lines are from `with_legs`."""
    ladder = Ladder.objects.filter(game=game, variant=variant).first() or Ladder(pk=0)
    places = [(each.played_at, each.result_id) for each in (*removed, *added)]
    if not places:
        return eventual_ratings(game, variant)
    start, gone = min(*places, ladder.stale_from or places[0]), {each.pk for each in removed}
    lines = [each for each in with_legs(_lines_from(ladder, start)) if each.pk not in gone]
    lines = sorted([*lines, *added], key=lambda each: (each.played_at, each.result_id))
    stored = list(ladder.ratings.values_list("member_id", "value", "start"))
    # Until the lines say otherwise, these stand where they did before the change's place.
    unsure = {each.member_id for each in removed}
    ratings = {pk: first if pk in unsure else value for pk, value, first in stored}
    ratings |= {pk: last.after for pk, last in last_lines(ladder, unsure, before=start).items()}
    ratings |= {line.member_id: line.after for line in _fold(ladder, start, lines)}
    return {pk: rating for pk, rating in ratings.items() if rating is not None}


def _lines_from(ladder: Ladder, start: Place) -> QuerySet[ResultLine]:
    later = Q(played_at__gt=start[0]) | Q(played_at=start[0], result__gte=start[1])
    return ResultLine.objects.filter(later, ladder=ladder)


def starting_ratings(member_ids: Collection[int]) -> dict[int, float]:
    """Where ladders differ, that of one on which they have no result yet."""
    started = Rating.objects.filter(member__in=member_ids, start__isnull=False)
    return {each.member_id: each.start or 0 for each in started.order_by("-results")}


def ladders_played_on(member_ids: Collection[int]) -> dict[int, list[Ladder]]:
    """There a new starting rating has no effect."""
    found: dict[int, list[Ladder]] = {}
    rated = Rating.objects.filter(member__in=member_ids, results__gt=0)
    for each in rated.select_related("ladder").order_by("ladder_id"):
        found.setdefault(each.member_id, []).append(each.ladder)
    return found

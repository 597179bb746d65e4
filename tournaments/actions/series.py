"""Making, changing and deleting a series."""

from collections.abc import Mapping
from datetime import datetime
from itertools import count

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.live.publish import refresh_pages
from games.players.models import Member
from games.players.permissions import require_organiser
from games.rules.errors import Refused
from tournaments.actions.common import lock
from tournaments.actions.imports import check_slug
from tournaments.actions.placings import award_titles, store_final_ranks
from tournaments.models import Series, SeriesEvent, Tournament
from tournaments.queries.history import History

RESERVED_SLUGS = {"new"}


def save_series(
    series: Series,
    weights: Mapping[Tournament, float | None],
    by: Member | None,
    now: datetime,
) -> Series:
    """A weight of None takes that event out. Any that are not named stay as they are."""
    if by is not None:
        require_organiser(by)
    if series.pk is None:
        series.created_at, series.slug = now, _free_slug(series)
    joining = (each for each, weight in weights.items() if weight is not None and each.is_over)
    for tournament in joining:
        if not (series.pk and series.events.filter(tournament=tournament).exists()):
            _store_placings(tournament.pk)
    with transaction.atomic():
        if series.pk and not Series.objects.filter(pk=series.pk).exists():
            raise Refused(_("That series has been deleted."), "gone")
        series.save()
        series.events.filter(tournament__in=list(weights)).delete()
        SeriesEvent.objects.bulk_create(
            SeriesEvent(series=series, tournament=each, weight=weight)
            for each, weight in weights.items()
            if weight is not None
        )
        award_titles(Series.objects.filter(pk=series.pk))
        refresh_pages(*(each.tournament.topic for each in series.events.all()))
        refresh_pages(*(each.topic for each in weights))
    return series


@transaction.atomic
def delete_series(series: Series, by: Member) -> None:
    """Its events stay."""
    require_organiser(by)
    refresh_pages("tournaments", *(each.tournament.topic for each in series.events.all()))
    series.delete()


@transaction.atomic
def _store_placings(tournament_id: int) -> None:
    if (tournament := lock(tournament_id)).status == Tournament.Status.FINISHED:
        store_final_ranks(History(tournament).standings())


def _free_slug(series: Series) -> str:
    """Its own, or else the first free one that its name gives."""
    taken = {*RESERVED_SLUGS, *Series.objects.values_list("slug", flat=True)}
    check_slug(series.slug)
    if series.slug in taken:
        raise Refused(_("The address “%(slug)s” is taken. Choose another.") % {"slug": series.slug})
    stem = series.slug or slugify(series.name)[:60].strip("-_") or "series"
    tries = (stem if attempt == 1 else f"{stem}-{attempt}" for attempt in count(1))
    return next(each for each in tries if each not in taken)

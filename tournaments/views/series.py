from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from games.players.web import button, download_csv, me, organiser_required, posted, refusals_on
from tournaments.actions.series import delete_series, save_series
from tournaments.forms.series import SeriesForm
from tournaments.models import Series
from tournaments.queries.series import SeriesTable


def detail(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "series/detail.html", {"series": get_object_or_404(Series, slug=slug)})


def table_csv(request: HttpRequest, slug: str) -> HttpResponse:
    return download_csv(SeriesTable(get_object_or_404(Series, slug=slug)).as_csv(), f"{slug}.csv")


@organiser_required
def edit(request: HttpRequest, slug: str = "") -> HttpResponse:
    form = SeriesForm(posted(request), get_object_or_404(Series, slug=slug) if slug else Series())
    if form.is_valid():
        with refusals_on(form):
            return redirect(save_series(form.series, form.weights(), me(request), timezone.now()))
    return render(request, "series/edit.html", {"form": form, "slug": slug})


@button
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    delete_series(get_object_or_404(Series, slug=slug), me(request))
    return redirect("tournaments")

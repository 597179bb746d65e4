from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from games.players.web import (
    button,
    category_asked,
    download_csv,
    me,
    organiser_required,
    posted,
    refusals_on,
)
from tournaments.actions.series import delete_series, save_series
from tournaments.forms.series import SeriesForm
from tournaments.models import Series
from tournaments.queries.categories import category_numbered
from tournaments.queries.series import SeriesTable


def detail(request: HttpRequest, slug: str, template: str = "series/detail.html") -> HttpResponse:
    context = {
        "series": get_object_or_404(Series, slug=slug),
        "category_id": category_asked(request),
    }
    return render(request, template, context)


def table_csv(request: HttpRequest, slug: str) -> HttpResponse:
    category = category_numbered(category_asked(request))
    return download_csv(
        SeriesTable(get_object_or_404(Series, slug=slug), category).as_csv(), f"{slug}.csv"
    )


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

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from games.players.actions.categories import delete_category, save_category
from games.players.forms import CategoryForm
from games.players.models import Category
from games.players.web import button, me, organiser_required, posted, refusals_on


@organiser_required
def edit(request: HttpRequest, pk: int = 0) -> HttpResponse:
    new = Category(age_on=date(timezone.now().year, 1, 1))
    form = CategoryForm(posted(request), instance=get_object_or_404(Category, pk=pk) if pk else new)
    if form.is_valid():
        with refusals_on(form):
            save_category(form.instance, me(request))
            return redirect("categories")
    context = {"form": form, "pk": pk, "categories": Category.objects.all()}
    return render(request, "players/categories.html", context)


@button
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    delete_category(get_object_or_404(Category, pk=pk), me(request))
    return redirect("categories")

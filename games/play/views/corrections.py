"""Correcting a result that is not part of a tournament."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.play.actions import results
from games.play.forms.casual import CorrectionForm
from games.play.queries import listed_matches, void_matches
from games.players.paging import page_of
from games.players.web import button, me, organiser_required, posted, refusals_on


@organiser_required
def correct(request: HttpRequest, pk: int) -> HttpResponse:
    match = get_object_or_404(listed_matches(), pk=pk, official=False)
    form = CorrectionForm(posted(request), match)
    if form.is_valid():
        with refusals_on(form):
            results.correct(pk, **form.cleaned_data, by=me(request), now=timezone.now())
            messages.success(request, _("Saved. Every later rating follows from it."))
            return redirect("match-correct", pk)
    return render(request, "play/correct.html", {"match": match, "form": form})


@organiser_required
def void_results(request: HttpRequest) -> HttpResponse:
    return render(request, "play/void.html", {"page": page_of(request, void_matches(), 30)})


@button
def correct_rated(request: HttpRequest, pk: int) -> HttpResponse:
    match = results.match_for(pk, me(request))
    if match.fixture:
        return redirect(match.fixture.get_absolute_url())
    return redirect("match-correct", match.pk)

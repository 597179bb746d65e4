"""Splitting an event into sections, and starting their rounds together."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from games.players.web import button, me, organiser_required, posted, refusals_on
from games.rules.errors import Refused
from tournaments.actions.rounds import start_round
from tournaments.actions.sections import split_into_sections, why_not_split
from tournaments.forms.sections import HowToSplitForm, SectionsForm
from tournaments.models import Tournament
from tournaments.views.common import at_the_desk, with_tournament


@organiser_required
@with_tournament
def split(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    how = HowToSplitForm(request.GET)
    form = SectionsForm(posted(request), how.proposal(tournament))
    if form.is_valid():
        with refusals_on(form):
            split_into_sections(tournament.pk, form.sections(), me(request), timezone.now())
            return redirect("results", tournament.slug)
    context = {
        "tournament": tournament,
        "how": how,
        "form": form,
        "reason": why_not_split(tournament),
    }
    return render(request, "sections/split.html", context)


@button
@at_the_desk
def start_all(request: HttpRequest, tournament: Tournament) -> None:
    """Each by itself, so that one that cannot be paired holds no other up."""
    for section in tournament.sections:
        number = request.POST.get(f"round_{section.pk}", "")
        try:
            if number.isdecimal() and len(number) < 4:
                start_round(section.pk, int(number), me(request), timezone.now())
        except Refused as refusal:
            messages.error(request, f"{section.section}: {refusal}")

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.players.web import button, club_of, me, organiser_required, refusals_on
from tournaments.actions.repeats import set_repeat
from tournaments.actions.timetable import lay_out
from tournaments.forms.desk import cleaned
from tournaments.forms.timetable import MOST_ROUNDS, EachRoundForm, RepeatForm, RepeatsForm
from tournaments.models import Tournament
from tournaments.queries.next_round import rounds_to_come
from tournaments.views.common import with_tournament


@organiser_required
@with_tournament
def edit(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    numbers, sent = rounds_to_come(tournament)[:MOST_ROUNDS], request.POST.get("form")
    # The rounds repeat on the club's wall clock, so that is the one they are typed in.
    with timezone.override(club_of(request).zone):
        repeat = RepeatForm(request.POST if sent == "repeat" else None, tournament, numbers)
        each = EachRoundForm(request.POST if sent == "each" else None, tournament, numbers)
        for form in (repeat, each):
            if form.is_valid():
                with refusals_on(form):
                    lay_out(tournament.pk, form.times(), me(request), timezone.now())
                    messages.success(request, _("The times are saved."))
                    return redirect("timetable", tournament.slug)
        context = {"tournament": tournament, "repeat": repeat, "each": each, "numbers": numbers}
        context["repeats"] = RepeatsForm(None, tournament.repeat, club_of(request).zone)
        return render(request, "tournaments/timetable.html", context)


@button
@organiser_required
@with_tournament
def repeat(request: HttpRequest, tournament: Tournament) -> None:
    sent = cleaned(RepeatsForm(request.POST, tournament.repeat, club_of(request).zone))
    set_repeat(tournament.pk, **sent, by=me(request), now=timezone.now())
    messages.success(request, _("The times are saved."))

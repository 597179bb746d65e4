from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from games.players.web import me, organiser_required, posted, refusals_on
from games.rules.errors import Refused
from tournaments.actions import divisions
from tournaments.actions.events import next_name
from tournaments.forms.divisions import MOST_DIVISIONS, DivisionsForm
from tournaments.models import Entry, Pyramid, Tournament
from tournaments.queries.divisions import first_groups, groups_after, tied_at_a_line
from tournaments.views.common import with_tournament


@organiser_required
@with_tournament
def propose(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The groups of a first split, or of the next season, for the organiser to change."""
    context: dict[str, Any] = {"tournament": tournament}
    try:
        form = context["form"] = _form(request, tournament, context)
    except Refused as refusal:
        return render(request, "tournaments/divisions.html", context | {"reason": refusal})
    if form.is_valid():
        sent = tournament.pk, form.pyramid(), form.groups(), me(request), timezone.now()
        with refusals_on(form):
            if tournament.pyramid:
                return redirect(divisions.start_next_season(*sent, form.cleaned_data["start"]))
            return redirect(divisions.split(*sent))
    return render(request, "tournaments/divisions.html", context)


def _form(request: HttpRequest, tournament: Tournament, context: dict[str, Any]) -> DivisionsForm:
    if (season := tournament.pyramid) is None:
        counts = range(2, min(MOST_DIVISIONS, tournament.entries.count() // 2) + 1)
        count = next((each for each in counts if str(each) == request.GET.get("count")), 2)
        context |= {"counts": counts, "count": count}
        proposal = first_groups(tournament, count)
        return DivisionsForm(posted(request), Pyramid(name=tournament.name), proposal)
    earlier = Entry.objects.filter(tournament__pyramid=season)
    context["was"] = dict(earlier.values_list("member", "tournament__division"))
    context["sequel"] = (
        Tournament.objects.filter(pyramid__follows=season).order_by("division").first()
    )
    context["ties"] = tied_at_a_line(season)
    following = Pyramid(name=next_name(season.name), moves=season.moves)
    return DivisionsForm(posted(request), following, groups_after(season))

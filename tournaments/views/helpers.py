from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.players.models import Member
from games.players.web import button, me, organiser_required
from tournaments.actions.helpers import set_helper
from tournaments.forms.desk import EntrantForm, cleaned
from tournaments.models import Tournament
from tournaments.views.common import with_tournament


@organiser_required
@with_tournament
def helpers(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    others = Member.objects.full().filter(login__isnull=False, is_organiser=False)
    context = {
        "tournament": tournament,
        "helpers": tournament.helpers.select_related("member"),
        "others": others.exclude(helping__tournament=tournament),
    }
    return render(request, "tournaments/helpers.html", context)


@button
@organiser_required
@with_tournament
def change(request: HttpRequest, tournament: Tournament, helps: bool) -> None:
    member = cleaned(EntrantForm(request.POST))["member"]
    set_helper(tournament.pk, member, helps, me(request), timezone.now())

"""Creating a tournament, and an organiser's control of it as a whole."""

from collections.abc import Callable
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from games.players.models import Member
from games.players.paging import page_of
from games.players.web import button, club_of, me, organiser_required, posted, refusals_on
from tournaments.actions import events
from tournaments.actions.announcing import announce
from tournaments.actions.deleting import delete_imported
from tournaments.forms.kinds import KINDS
from tournaments.forms.settings import AgainForm, NewForm, TournamentForm
from tournaments.models import Tournament
from tournaments.views.common import with_tournament


@organiser_required
def create(request: HttpRequest) -> HttpResponse:
    kind = KINDS.get(request.GET.get("kind", ""))
    if kind is None and request.method != "POST":
        return render(request, "tournaments/kinds.html", {"kinds": KINDS})
    new = Tournament(**kind.settings if kind else {})
    new.options = [*filter(None, [new.rated and club_of(request).usual_start])]
    form = NewForm(posted(request), new)
    return _announce(request, form, None, kind=kind)


@organiser_required
@with_tournament
def run_again(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if tournament.pyramid_id:
        return redirect("divisions", tournament.slug)
    return _announce(request, AgainForm(posted(request), events.copy_of(tournament)), tournament)


@button
@organiser_required
def summary(request: HttpRequest) -> HttpResponse:
    return HttpResponse(NewForm(request.POST, Tournament()).summary(), "text/plain; charset=utf-8")


def _announce(
    request: HttpRequest, form: NewForm, earlier: Tournament | None, **more: object
) -> HttpResponse:
    if form.is_valid():
        sent, now = form.cleaned_data, timezone.now()
        asked = sent["start"], sent["every"], earlier, sent.get("same_players", False)
        with refusals_on(form):
            return redirect(announce(form.tournament, me(request), now, *asked))
    return render(request, "tournaments/new.html", {"form": form, "earlier": earlier, **more})


@organiser_required
@with_tournament
def edit(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = TournamentForm(posted(request), Tournament.objects.get(pk=tournament.pk))
    if form.is_valid():
        with refusals_on(form):
            events.update(form.tournament, me(request), timezone.now(), form.cleaned_data["seen"])
            return redirect(tournament)
    context = {"form": form, "tournament": tournament, "latest": tournament.rounds.last()}
    return render(request, "tournaments/settings.html", context)


@organiser_required
@with_tournament
def log(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    page = page_of(request, tournament.log.select_related("by"), 100)
    return render(request, "tournaments/log.html", {"tournament": tournament, "page": page})


@button
@with_tournament
def delete(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    remove = delete_imported if tournament.is_imported else events.delete
    remove(tournament.pk, me(request), timezone.now())
    return redirect("tournaments")


@button
@with_tournament
def command(
    request: HttpRequest, tournament: Tournament, action: Callable[[int, Member, datetime], None]
) -> HttpResponse:
    action(tournament.pk, me(request), timezone.now())
    # A drop-in night is run from one screen.
    has_rounds = tournament.system.has_rounds
    return redirect(tournament) if has_rounds else redirect("results", tournament.slug)

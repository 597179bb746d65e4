"""Teams, their line-ups and their encounters."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.players.models import TEAM_LENGTH
from games.players.namesakes import lookalikes
from games.players.web import (
    button,
    club_of,
    download_csv,
    me,
    organiser_required,
    posted,
    refusals_on,
)
from tournaments.actions.announcing import announce_match
from tournaments.actions.encounters import call_up
from tournaments.actions.line_ups import give_line_up
from tournaments.actions.teams import Squad, save_team, withdraw_team
from tournaments.forms.desk import cleaned
from tournaments.forms.teams import ClubMatchForm, LineUpForm, ReserveForm, TeamForm
from tournaments.models import Encounter, Team, Tournament
from tournaments.queries.exports import teams_as_csv
from tournaments.queries.lists import runs_desk
from tournaments.queries.teams import line_up_deadline, line_up_of, squad_of
from tournaments.views.common import with_tournament


@with_tournament
def index(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    can_add = tournament.team_boards and tournament.takes_entries(tournament.rounds.count())
    return render(request, "teams/index.html", {"tournament": tournament, "can_add": can_add})


@with_tournament
def table_csv(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    table = teams_as_csv(tournament, of_every_section="every-section" in request.GET)
    return download_csv(table, f"{tournament.slug}-teams.csv")


@with_tournament
def detail(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    team = get_object_or_404(tournament.teams, pk=pk)
    context: dict[str, Any] = {"tournament": tournament, "team": team, "squad": squad_of(team)}
    paired = tournament.rounds.count()
    is_to_play = not tournament.is_over and (not paired or paired < tournament.rounds_total)
    if is_to_play and team.is_playing and _leads(request, team):
        form = _line_up_form(None, team)
        form.initial["round"] = paired + 1
        context |= {"form": form, "deadline": line_up_deadline(tournament)}
    own = Encounter.objects.filter(first=team) | Encounter.objects.filter(second=team)
    context["encounters"] = own.select_related("round__tournament", "first", "second")
    return render(request, "teams/team.html", context | {"next_round": paired + 1})


@button
@with_tournament
def line_up(request: HttpRequest, tournament: Tournament, pk: int) -> None:
    cleaned(form := _line_up_form(request.POST, get_object_or_404(tournament.teams, pk=pk)))
    sent = form.players(), me(request), timezone.now(), form.cleaned_data["round"]
    _say_of_order(request, give_line_up(pk, *sent))


@organiser_required
@with_tournament
def edit(request: HttpRequest, tournament: Tournament, pk: int | None = None) -> HttpResponse:
    team = get_object_or_404(tournament.teams, pk=pk) if pk else None
    form = TeamForm(posted(request), team, squad_of(team) if team else [])
    if form.is_valid():
        with refusals_on(form):
            squad = form.squad(tournament, now := timezone.now())
            new = _new_names([squad])
            save_team(tournament.pk, pk, squad, me(request), now, form.cleaned_data["is_exception"])
            _say_of_guests(request, new)
            return redirect("team-new" if "another" in request.POST else "teams", tournament.slug)
    return render(request, "teams/edit.html", {"tournament": tournament, "form": form})


@button
@with_tournament
def withdraw(
    request: HttpRequest, tournament: Tournament, pk: int, is_withdrawn: bool
) -> HttpResponse:
    withdraw_team(tournament.pk, pk, is_withdrawn, me(request), timezone.now())
    return redirect("teams", tournament.slug)


@with_tournament
def encounter(
    request: HttpRequest, tournament: Tournament, round_: int, number: int
) -> HttpResponse:
    place = {"round__tournament": tournament, "round__number": round_, "number": number}
    if (shown := Encounter.objects.filter(**place).first()) is None:
        # Its round may have been undone.
        return redirect(tournament)
    boards, calls = list(shown.boards.select_related("first__member", "second__member")), []
    for side in ("first", "second") if boards and not tournament.is_over else ():
        seated = [getattr(each, side) for each in boards]
        if _leads(request, team := getattr(shown, side)):
            calls.append((team, seated, [each for each in squad_of(team) if each not in seated]))
    context = {"tournament": tournament, "encounter": shown, "calls": calls}
    return render(request, "teams/encounter_page.html", context)


@button
def reserve(request: HttpRequest, pk: int) -> None:
    sent = cleaned(ReserveForm(request.POST))
    asked = pk, sent["team"], sent["board"], sent["entry"]
    _say_of_order(request, call_up(*asked, me(request), timezone.now()))


@organiser_required
def club_match(request: HttpRequest) -> HttpResponse:
    form = ClubMatchForm(posted(request), initial={"our_name": club_of(request).name[:TEAM_LENGTH]})
    if form.is_valid():
        with refusals_on(form):
            new = _new_names(squads := form.squads(now := timezone.now()))
            start = form.cleaned_data["start"]
            match = announce_match(form.tournament(squads), squads, start, me(request), now)
            _say_of_guests(request, new)
            return redirect(match) if start else redirect("results", match.slug)
    return render(request, "teams/club_match.html", {"form": form})


def _leads(request: HttpRequest, team: Team) -> bool:
    is_captain = request.user.is_authenticated and team.captain_id == request.user.pk
    return is_captain or runs_desk(request.user, team.tournament_id)


def _line_up_form(data: Any, team: Team) -> LineUpForm:
    squad = squad_of(team)
    return LineUpForm(data, squad, line_up_of(team, squad, team.tournament.team_boards))


def _say_of_order(request: HttpRequest, is_in_order: bool) -> None:
    if is_in_order:
        messages.success(request, _("The line-up is saved."))
    else:
        text = _(
            "The line-up is saved, but is not in the squad’s order. Reserves come in at the bottom."
        )
        messages.warning(request, text)


def _new_names(squads: Sequence[Squad]) -> list[str]:
    return [each.name for squad in squads for each in squad.players if each.pk is None]


def _say_of_guests(request: HttpRequest, names: Sequence[str]) -> None:
    if names:
        slips = (
            _("Is %(typed)s a slip for %(near)s?") % {"typed": typed, "near": near}
            for typed, near in lookalikes(names)
        )
        text = _("New guests: %(names)s.") % {"names": ", ".join(names)}
        messages.info(request, " ".join([text, *slips]))

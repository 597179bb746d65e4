"""Results, and everything else that happens at one table."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.play.queries import forfeit_to_overturn
from games.play.views.times import ask_for_time
from games.players.web import button, go_back, me, organiser_required
from games.rules.errors import Refused, quoted
from tournaments.actions import adjourning, arbiting, corrections, results
from tournaments.forms.desk import AddTimeForm, cleaned, result_text, verdict_for, whole_numbers
from tournaments.models import FormerTable, Report, Table, Tournament
from tournaments.queries import displays, lists
from tournaments.queries.history import History
from tournaments.queries.prospects import seed_remarks
from tournaments.views import nights
from tournaments.views.common import at_the_desk, round_asked
from tournaments.wording import describe

JUST_SEATED = timedelta(minutes=1)


@at_the_desk
def sheet(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not tournament.system.has_rounds:
        return nights.desk(request, tournament)
    if tournament.festival_id and not round_asked(request):
        sections = [each for each in tournament.sections if lists.runs_desk(request.user, each.pk)]
        parts = [displays.results_sheet(History(each), 0) for each in sections]
        context = {"tournament": tournament, "parts": parts}
        context["to_start"] = [each for each in parts if each["is_between_rounds"]]
        return render(request, "sections/desk.html", context)
    context = displays.results_sheet(History(tournament), round_asked(request))
    return render(request, "tournaments/results.html", context)


def table(request: HttpRequest, pk: int) -> HttpResponse:
    shown = lists.listed_tables().filter(pk=pk).first()
    if shown is None:
        former = get_object_or_404(FormerTable, pk=pk, tournament__in=Tournament.objects.all())
        if "X-Regions" not in request.headers:
            messages.info(request, _("That table is no longer part of the round."))
        return redirect(former.tournament)
    tournament = shown.round.tournament
    is_decided_tie = shown.round.is_knockout and not shown.match.is_playing
    context = {
        "tournament": tournament,
        "table": shown,
        "match": shown.match,
        "numbered": lists.numbered_entries(tournament),
        "is_seated": any(each.member == request.user for each in shown.match.participants.all()),
        "remarks": seed_remarks(History(tournament)) if is_decided_tie else {},
        "can_adjourn": not adjourning.why_not_adjourn(shown),
        "can_have_playoff": arbiting.can_have_playoff(shown),
        "can_overturn": forfeit_to_overturn(shown.match) is not None,
        "time_form": AddTimeForm(initial={"extra": timedelta(minutes=2)}),
    }
    return render(request, "tournaments/table.html", context)


@button
def set_result(request: HttpRequest, pk: int) -> HttpResponse:
    return _enter(request, _table(pk), result_text(request.POST), request.POST.get("stamp", ""))


@button
@at_the_desk
def typed_result(request: HttpRequest, tournament: Tournament, number: int = 0) -> HttpResponse:
    """One line, such as `3 2-0`. With no round's number, it is for the latest of any section."""
    first, *rest = request.POST.get("line", "").split(maxsplit=1) or [""]
    latest = (each.rounds.last() for each in tournament.sections or [tournament])
    asked = tournament.rounds.filter(number=number) if number else filter(None, latest)
    tables = lists.listed_tables().filter(round__in=list(asked))
    found = tables.filter(number=first).last() if first.isdecimal() and len(first) < 6 else None
    if found is None or not rest:
        text = _("Type a table’s number, a space and its result. %(typed)s was not saved.")
        raise Refused(text % {"typed": quoted(request.POST.get("line", ""))})
    # A play-off, or the next match at a drop-in night's table, has the same number. So a line that
    # is typed twice must not decide it unseen.
    is_new = found.sitting and found.match.opened_at > timezone.now() - JUST_SEATED
    return _enter(request, found, rest[0], found.stamp, ask_first=bool(found.pair or is_new))


@button
def report(request: HttpRequest, pk: int) -> None:
    verdict = verdict_for(_table(pk).match, result_text(request.POST))
    results.report(pk, verdict, me(request), timezone.now())
    if Report.objects.filter(table=pk, disputed_by__isnull=False).exists():
        messages.info(request, _("This result is disputed. An organiser will see your version."))


@button
def adjourn(request: HttpRequest, pk: int, is_adjourned: bool = True) -> HttpResponse:
    shown = _table(pk)
    verdict = verdict_for(shown.match, result_text(request.POST)) if is_adjourned else None
    adjourning.adjourn(pk, verdict, request.POST.get("stamp", ""), me(request), timezone.now())
    return redirect("results", shown.round.tournament.slug)


@button
def correct_ratings(request: HttpRequest, pk: int) -> HttpResponse:
    verdict, stamp = (
        verdict_for(_table(pk).match, result_text(request.POST)),
        request.POST.get("stamp", ""),
    )
    corrections.correct_ratings(pk, verdict, stamp, me(request), timezone.now())
    messages.success(request, _("The ratings are corrected. The standings are unchanged."))
    return redirect("table", pk)


@button
def answer_report(request: HttpRequest, pk: int) -> None:
    """Confirm a report, as an opponent or an organiser, or dispute it."""
    versions = (each for first in Report.objects.filter(table=pk) for each in first.versions)
    sent = next((each for each in versions if each.stamp == request.POST.get("report")), None)
    if sent is None:
        raise Refused(_("That report has been changed or settled. Look again."), "stale")
    if "dispute" in request.POST:
        results.dispute(pk, me(request), timezone.now())
    elif "accept" in request.POST:
        results.set_result(
            pk, sent.verdict, request.POST.get("stamp", ""), me(request), timezone.now()
        )
    else:
        results.report(pk, sent.verdict, me(request), timezone.now())


@button
def add_time(request: HttpRequest, pk: int) -> None:
    arbiting.add_time(pk, **cleaned(AddTimeForm(request.POST)), by=me(request), now=timezone.now())
    messages.success(request, _("The time is on the clock."))


@button
def adjudicate(request: HttpRequest, pk: int, leg: int) -> None:
    places = whole_numbers(
        request.POST, "place", _table(pk).match.players, _("Give each player a place.")
    )
    arbiting.adjudicate(pk, leg, places, me(request), timezone.now())


@button
def reseat(request: HttpRequest, pk: int, online: bool) -> HttpResponse:
    return redirect(arbiting.reseat(pk, online, me(request), timezone.now()))


@organiser_required
def set_time(request: HttpRequest, pk: int, leg: int) -> HttpResponse:
    return ask_for_time(
        request,
        _table(pk).match,
        leg,
        lambda at, now: arbiting.set_time(pk, leg, at, me(request), now),
    )


@button
def award(request: HttpRequest, pk: int) -> None:
    arbiting.award_unanswered(pk, me(request), timezone.now())


@button
def overturn(request: HttpRequest, pk: int) -> None:
    arbiting.overturn(pk, me(request), timezone.now())


@button
def uphold(request: HttpRequest, pk: int) -> None:
    arbiting.uphold(pk, me(request), timezone.now())


@button
def order_playoff(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = _table(pk).round.tournament
    arbiting.order_playoff(pk, me(request), timezone.now())
    return redirect("results", tournament.slug)


def _table(pk: int) -> Table:
    if found := lists.listed_tables().filter(pk=pk).first():
        return found
    get_object_or_404(FormerTable, pk=pk)
    raise Refused(_("That table is no longer part of the round."), "gone")


def _enter(
    request: HttpRequest, table: Table, text: str, stamp: str, ask_first: bool = False
) -> HttpResponse:
    """A first result is saved at once. One that overrides a result or a game is shown first."""
    match, now = table.match, timezone.now()
    verdict = verdict_for(match, text)
    overrides = (ask_first or match.online or not match.is_playing) and (
        match.verdict != verdict or bool(match.rated_as)
    )
    if overrides and stamp == table.stamp and "confirmed" not in request.POST:
        context = {
            "tournament": table.round.tournament,
            "table": table,
            "text": text,
            "verdict": verdict,
            "effects": results.consequences(table.pk, verdict, me(request), now),
        }
        return render(request, "tournaments/correction.html", context)
    results.set_result(table.pk, verdict, stamp, me(request), now)
    result = describe(verdict, list(match.participants.all()))
    if "confirmed" not in request.POST:
        saved = {"number": table.number, "result": result}
        messages.success(request, _("Table %(number)d: %(result)s.") % saved)
        return go_back(request)
    # It returns to the round under way, which may not be this table's.
    saved = {"round": table.round.number, "table": table.number, "result": result}
    messages.success(request, _("Round %(round)d, table %(table)d: %(result)s.") % saved)
    return redirect("results", table.round.tournament.slug)

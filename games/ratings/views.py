from datetime import date

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.players.models import Category, Member
from games.players.paging import page_number, page_of
from games.players.permissions import require_organiser
from games.players.web import club_of, me, organiser_required, posted, refusals_on
from games.ratings import charts, month, regions
from games.ratings.actions import seasons
from games.ratings.actions.results import save_settings
from games.ratings.forms import ChartForm, LadderForm, RatingSettingsForm, SeasonForm
from games.ratings.models import ORIGINS, Ladder, RatingSettings, Result, Season, SeasonPlace
from games.ratings.queries import all_ladders, first_ladder_in_use, with_lines
from games.ratings.standings import Standing

USUALLY_CHARTED = 4


def ladder(request: HttpRequest, game: str = "", variant: str = "") -> HttpResponse:
    known = (each for each in all_ladders() if (each.game, each.variant) == (game, variant))
    if (shown := next(known, None) if game else first_ladder_in_use()) is None:
        raise Http404
    form = LadderForm(request.GET)
    is_understood = form.is_valid()
    day, search = form.cleaned_data.get("on"), form.cleaned_data.get("q", "")
    category, above, own = form.cleaned_data.get("category"), None, None
    if is_understood and request.user.is_authenticated:
        for stored in Ladder.objects.filter(game=shown.game, variant=shown.variant):
            own = month.positions(stored, timezone.now()).get(request.user.pk)
            if day or category:
                end = club_of(request).end_of(day or _today(request))
                above = Standing(stored, end, bool(day), category=category).place_of(
                    request.user.pk
                )
            elif own:
                above = own.above
    context = {
        "ladder": shown,
        "own": own,
        "is_filtered": bool(search or day or category or not is_understood),
        "form": form,
        "is_understood": is_understood,
        "search": search,
        "has_categories": Category.objects.exists(),
        "category_id": category and category.pk,
        "day": day.isoformat() if day else "",
        "page_number": page_number(request),
        "own_page": None if above is None or search else above // regions.RUNGS_A_PAGE + 1,
    }
    return render(request, "ratings/ladder.html", context)


def chart(request: HttpRequest, game: str, variant: str) -> HttpResponse:
    shown, now = get_object_or_404(Ladder, game=game, variant=variant), timezone.now()
    played = [pk for pk, each in month.positions(shown, now).items() if each.results]
    usual = sorted(played, key=lambda pk: pk != request.user.pk)[:USUALLY_CHARTED]
    form = ChartForm(request.GET if "member" in request.GET else None, shown, usual)
    members, since = form.chosen(now)
    context = {"ladder": shown, "form": form, "chart": charts.chart_of(shown, members, since, now)}
    return render(request, "ratings/chart.html", context)


def rated_results(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """The whole log, or one member's part in it. Imported results are listed only here."""
    member = (
        get_object_or_404(Member.objects.people().exclude(status=Member.Status.PENDING), pk=pk)
        if pk
        else None
    )
    found = Result.objects.filter(lines__member=member) if member else Result.objects.all()
    listed = with_lines(ORIGINS.joined_to(found.select_related("ladder")))
    page = page_of(request, listed.order_by("-played_at", "-pk"), 30)
    return render(request, "ratings/results.html", {"member": member, "page": page})


def all_seasons(request: HttpRequest) -> HttpResponse:
    form = SeasonForm(posted(request), initial={"last_day": _today(request)})
    if form.is_bound and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if form.is_bound:
        require_organiser(me(request))
        if form.is_valid():
            with refusals_on(form):
                seasons.close_season(form.instance, me(request), timezone.now())
                return redirect(form.instance)
    champions = SeasonPlace.objects.filter(rank=1).select_related("season", "ladder", "member")
    context = {"form": form, "champions": champions}
    return render(request, "ratings/seasons.html", context)


def season(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Season, pk=pk)
    context = {"season": shown, "places": shown.places.select_related("ladder", "member")}
    return render(request, "ratings/season.html", context)


@require_POST
@organiser_required
def delete_season(request: HttpRequest, pk: int) -> HttpResponse:
    seasons.delete_season(get_object_or_404(Season, pk=pk), me(request))
    return redirect("seasons")


@organiser_required
def rating_settings(request: HttpRequest) -> HttpResponse:
    form = RatingSettingsForm(posted(request), instance=RatingSettings.current())
    if form.is_valid():
        save_settings(form.instance, me(request))
        messages.success(request, _("Saved. Every ladder is worked out anew."))
        return redirect("desk")
    return render(request, "ratings/settings.html", {"form": form})


def _today(request: HttpRequest) -> date:
    """Ladders and seasons go by the club's calendar, wherever the viewer is."""
    return club_of(request).day_at(timezone.now())

"""The pages that draw on several apps at once."""

import re
from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from games.chat.queries import reported_messages
from games.play.queries import (
    decided_matches,
    forfeits_since,
    matches_in_play,
    results_for_organisers,
)
from games.play.silence import unarranged
from games.players import namesakes
from games.players.actions import accounts, identity
from games.players.models import Member
from games.players.paging import page_of
from games.players.web import button, club_of, me, organiser_required, shareable_url
from games.ratings.models import RatingSettings
from games.study.queries import accuracy_by_role
from sheepclub import calendars, honours, profiles, tips
from sheepclub.progress import progress_html
from tournaments.queries.lists import current_tournaments, reported_tables
from tournaments.queries.misses import missing_repeatedly
from tournaments.queries.prospects import after_match

BOARD = re.compile(r"/matches/([0-9]{1,9})/")
ROWS_AT_DESK = 30
YEARS_OF_HONOURS = 10
FORFEITS_ARE_FRESH = timedelta(days=7)


def home(request: HttpRequest) -> HttpResponse:
    is_member = getattr(request.user, "is_approved", False)
    progress = is_member and progress_html(me(request), club_of(request), timezone.now())
    return render(request, "home.html", {"progress": progress})


def roll_of_honour(request: HttpRequest) -> HttpResponse:
    years = honours.years(club_of(request))
    asked = (each for each in years if str(each) == request.GET.get("year"))
    shown = [*asked] or years[:YEARS_OF_HONOURS]
    context = {"years": years, "shown": shown, "honours": honours.of_years(shown, club_of(request))}
    return render(request, "club/honours.html", context)


@never_cache
def summons(request: HttpRequest) -> HttpResponse:
    context = {"here": (here := request.GET.get("here", ""))}
    if getattr(request.user, "is_approved", False) and (board := BOARD.fullmatch(here)):
        context |= after_match(int(board[1]), me(request), timezone.now())
    return render(request, "summons.html", context)


@organiser_required
def desk(request: HttpRequest) -> HttpResponse:
    context = {
        "first_steps": tips.first_steps(club_of(request)),
        "level_matches": tips.level_matches(club_of(request), timezone.now()),
        "tournaments": current_tournaments(),
        "pending": Member.objects.filter(status=Member.Status.PENDING),
        "namesakes": namesakes.unclaimed(timezone.now()),
        "reports": reported_tables()[:ROWS_AT_DESK],
        "results_awaiting": results_for_organisers(),
        "missed": forfeits_since(timezone.now() - FORFEITS_ARE_FRESH, ROWS_AT_DESK),
        "unarranged": unarranged(timezone.now()),
        "missing_repeatedly": missing_repeatedly(),
        "reported_messages": reported_messages(),
        "silenced": Member.objects.active().filter(is_silenced=True),
        "suspended": Member.objects.filter(status=Member.Status.SUSPENDED),
        "organisers": Member.objects.filter(is_organiser=True),
        "member_count": Member.objects.full().count(),
    }
    return render(request, "desk.html", context)


@button
@organiser_required
def hide_tip(request: HttpRequest, key: str) -> None:
    identity.hide_tip(key, me(request))


@button
@organiser_required
def use_drawn_starts(request: HttpRequest) -> None:
    identity.change_club({"usual_start": tips.SUGGESTED_START}, me(request))
    messages.success(request, _("New challenges and events now offer a drawn start first."))


def member(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Member.objects.people(), pk=pk)
    may_see_pending = request.user == shown or getattr(request.user, "is_organiser", False)
    if shown.status == Member.Status.PENDING and not may_see_pending:
        raise Http404
    charts = profiles.charts(shown)
    ratings = list(shown.ratings.select_related("ladder").order_by("-results", "ladder_id"))
    # A starting rating is on every ladder.
    ratings = [each for each in ratings if each.results] or ratings[:1]
    context = {
        "member": shown,
        "ratings": [(rating, charts.get(rating.ladder_id)) for rating in ratings],
        "by_role": profiles.by_role(shown),
        "accuracy": accuracy_by_role(shown),
        "rivals": profiles.head_to_head(shown),
        "trophies": profiles.trophies(shown),
        "elo": RatingSettings.current(),
        "has_imported_results": shown.result_lines.filter(result__match=None).exists(),
        "in_play": matches_in_play().filter(participants__member=shown),
        "page": page_of(request, decided_matches(shown), 20),
    }
    return render(request, "players/member.html", context)


def club_calendar(request: HttpRequest) -> HttpResponse:
    feed = calendars.club_feed(club_of(request), shareable_url(request, ""), timezone.now())
    return HttpResponse(feed, "text/calendar; charset=utf-8")


@never_cache
def own_calendar(request: HttpRequest, token: str) -> HttpResponse:
    owner = get_object_or_404(Member.objects.active(), preferences__feed_token=token)
    feed = calendars.member_feed(
        owner, club_of(request), shareable_url(request, ""), timezone.now()
    )
    return HttpResponse(feed, "text/calendar; charset=utf-8")


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated and request.POST.get("language") in dict(settings.LANGUAGES):
        accounts.set_language(me(request), request.POST["language"])
    return set_language(request)


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("That form was out of date, or cookies are off. Go back, reload and try again.")
    return render(request, "refused.html", {"reason": advice}, status=403)

"""The organiser's one screen for a drop-in night."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.players.models import Member
from games.players.web import button, me
from tournaments.actions import nights
from tournaments.forms.desk import SeatForm, cleaned
from tournaments.models import Entry, Tournament
from tournaments.queries import displays
from tournaments.queries.club_nights import expected
from tournaments.queries.history import History
from tournaments.views.common import at_the_desk, with_tournament

# More would make every result's page slow. The Players page has them all.
NAMES_SUGGESTED = 500


def desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    history = History(tournament)
    context = displays.round_context(history, displays.chosen_round(history, 1))
    if history.rounds:
        entered = [each for each in history.entries.values() if each.is_playing]
        free, away = context["night"].free, context["night"].away
    else:
        entered = list(
            tournament.entries.filter(status=Entry.Status.PLAYING).select_related("member")
        )
        free, away = ([e for e in entered if e.checked_in == is_here] for is_here in (True, False))
    here = [each.member_id for each in entered if each.checked_in]
    seated = context["night"].at_a_table
    others = Member.objects.active().exclude(pk__in=here).values_list("name", flat=True)
    context |= {
        "here": len(here),
        "free": free,
        "playing": sorted(
            (each for each in entered if each.checked_in and each.member_id in seated),
            key=lambda entry: entry.member.plain_name,
        ),
        "away": sorted(away, key=lambda entry: entry.member.plain_name),
        "expected": expected(tournament, len(history.rounds)),
        "names": others[:NAMES_SUGGESTED],
        "takes_entries": tournament.takes_entries(len(history.rounds)),
    }
    return render(request, "nights/desk.html", context)


@button
@with_tournament
def pair_free(request: HttpRequest, tournament: Tournament) -> None:
    if not nights.pair_whoever_is_free(tournament.pk, me(request), timezone.now()):
        text = _(
            "No table was made. It needs a free board, and free players who have not just met and "
            "are not kept apart. You can seat any table by hand."
        )
        messages.info(request, text)


@button
@at_the_desk
def seat_by_hand(request: HttpRequest, tournament: Tournament) -> None:
    members = list(cleaned(SeatForm(request.POST))["seat"])
    table = nights.seat_by_hand(tournament.pk, members, me(request), timezone.now())
    seated = {"number": table.number, "result": table.match}
    messages.success(request, _("Table %(number)d: %(result)s.") % seated)

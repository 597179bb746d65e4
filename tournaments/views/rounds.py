"""Previewing, publishing and undoing a round."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.players.web import button, me
from games.rules.errors import Refused
from tournaments.actions import drafts, rounds
from tournaments.actions.seating import can_be_online, is_online
from tournaments.forms.desk import DraftForm, cleaned, whole_numbers
from tournaments.models import Draft, Tournament
from tournaments.pairing.plans import Seating
from tournaments.queries.next_round import NextRound, left_out
from tournaments.views.common import at_the_desk, with_tournament


@button
@with_tournament
def make_draft(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    drafts.preview(tournament.pk, me(request), cleaned(DraftForm(request.POST))["give_way"] or None)
    return redirect("draft", tournament.slug)


@at_the_desk
def draft(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    stored = Draft.objects.filter(tournament=tournament).first()
    if stored is None:
        return redirect(tournament)
    try:
        plan, coming = drafts.seen_draft(tournament, stored.stamp)
    except Refused as refusal:
        return render(
            request, "tournaments/draft.html", {"tournament": tournament, "stale": refusal}
        )
    context = {
        "tournament": tournament,
        "stamp": stored.stamp,
        "plan": plan,
        "coming": coming,
        "numbered": coming.competitors,
        "tables": [
            (number, table, *_venue(tournament, table, coming))
            for number, table in enumerate(plan.tables, start=tournament.first_table)
        ],
        "is_checking_in": tournament.is_checking_in(coming.number - 1),
        "left_out": left_out(tournament, coming),
        "can_swap": not coming.format.has_draw or coming.situation.round == 1,
    }
    return render(request, "tournaments/draft.html", context)


@button
@with_tournament
def swap(request: HttpRequest, tournament: Tournament) -> None:
    one, other = whole_numbers(request.POST, "player", 2, _("Tick exactly two players to swap."))
    drafts.swap(tournament.pk, _stamp(request), one, other, me(request))


@button
@with_tournament
def place_table(request: HttpRequest, tournament: Tournament, number: int, online: bool) -> None:
    drafts.set_online(tournament.pk, _stamp(request), number, online, me(request))


@button
@with_tournament
def publish(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    rounds.publish_draft(tournament.pk, _stamp(request), me(request), timezone.now())
    return _after_publishing(request, tournament)


@button
@with_tournament
def start(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    try:
        rounds.start_round(tournament.pk, number, me(request), timezone.now())
    except rounds.NoLegalPairing:
        drafts.preview(tournament.pk, me(request))
        return redirect("draft", tournament.slug)
    return _after_publishing(request, tournament)


@button
@with_tournament
def undo(request: HttpRequest, tournament: Tournament, round_id: int) -> HttpResponse:
    warned_of = [
        int(each) for each in request.POST.getlist("report") if each.isdecimal() and len(each) < 18
    ]
    rounds.undo_round(tournament.pk, round_id, me(request), timezone.now(), warned_of)
    return redirect(tournament)


def _venue(tournament: Tournament, table: Seating, coming: NextRound) -> tuple[bool, bool]:
    """Whether it is online, and whether it could be."""
    if coming.teams:
        return table.online is not False, True
    seated = (coming.entries[each] for each in table.players)
    return is_online(tournament, table, coming.entries), can_be_online(tournament, seated)


def _stamp(request: HttpRequest) -> str:
    return cleaned(DraftForm(request.POST))["stamp"]


def _after_publishing(request: HttpRequest, before: Tournament) -> HttpResponse:
    planned = Tournament.objects.get(pk=before.pk).rounds_planned
    if before.system.takes_length and planned < before.rounds_planned:
        note = _("Everyone will have met by round %(last)d, so that is the last Swiss round.")
        messages.info(request, note % {"last": planned})
    own = me(request).participations.filter(
        match__table__round=before.rounds.last(), match__online=True
    )
    if (seat := own.first()) and before.pace == Tournament.Pace.LIVE:
        return redirect(seat.match)
    return (
        redirect(before)
        if before.venue == Tournament.Venue.ONLINE and before.system.has_rounds
        else redirect("results", before.slug)
    )

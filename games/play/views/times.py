"""Agreeing a match's times, and its waiting room."""

from collections.abc import Callable
from datetime import datetime
from itertools import groupby
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from games.play.actions import appeals, chasing, proposals
from games.play.forms.times import AppealForm, ProposalForm, SuggestedForm, TimeForm
from games.play.models import Availability, Booking, Match, Proposal
from games.play.queries import forfeit_to_overturn, legs_to_arrange, listed_matches, may_appeal
from games.play.suggestions import other_matches, suggestions
from games.players.web import button, club_of, me, organiser_required, posted, refusals_on
from games.rules.errors import Refused


@never_cache
def times(request: HttpRequest, pk: int) -> HttpResponse:
    match, now = get_object_or_404(listed_matches(), pk=pk), timezone.now()
    players = list(match.participants.all())
    own = next((each for each in players if each.member == request.user), None)
    forms = {
        leg: ProposalForm(
            posted(request) if request.POST.get("leg") == str(leg) else None, prefix=f"leg{leg}"
        )
        for leg in range(1, match.legs + 1)
    }
    for leg, form in forms.items():
        if form.is_valid():
            with refusals_on(form):
                note = form.cleaned_data["note"]
                proposals.offer(pk, request.user.pk or 0, leg, form.times, note, now)
                return redirect(match.times_url)
    stored = {each.leg: each for each in match.bookings.prefetch_related("proposals__by__member")}
    booking, movable = (
        stored.get(match.leg + 1) if match.is_booked else None,
        legs_to_arrange(match),
    )
    is_party = own is not None or getattr(request.user, "is_organiser", False)
    zones = {each: each.member.zone_in(club_of(request)) for each in players if is_party}
    context: dict[str, Any] = {
        "match": match,
        "own": own,
        "is_party": is_party,
        "booking": booking,
        "doors_are_open": booking is not None and match.online and booking.admits(now),
        "elsewhere": [
            item for item in zones.items() if str(item[1]) != timezone.get_current_timezone_name()
        ],
        "legs": [
            _leg(leg, stored.get(leg), now) | {"form": form, "is_movable": leg in movable}
            for leg, form in forms.items()
            if leg in movable or leg in stored or form.is_bound
        ],
        "can_overturn": (missed := forfeit_to_overturn(match)) is not None,
        "may_appeal": own and missed and may_appeal(own, missed),
        "is_appealed": any(each.appeal for each in players),
    }
    if is_party and booking and booking.is_unarranged and not match.is_reported:
        context["suggested"] = [
            (at, own is not None and own.position - 1 in unsuited, bool(unsuited))
            for at, unsuited in suggestions(booking, [each.member for each in players], now)
        ]
    if own:
        context["has_week"] = Availability.objects.filter(member=own.member).exclude(hours=[])
        made = [proposal for each in stored.values() for proposal in each.proposals.all()]
        clashes, context["overtaken"] = other_matches(made, players)
        context["clashes"] = clashes[own.position]
    return render(request, "play/times.html", context)


def _leg(number: int, booking: Booking | None, now: datetime) -> dict[str, Any]:
    made = list(booking.proposals.all()) if booking else []
    standing = groupby((each for each in made if each.is_open(now)), lambda each: each.offer_id)
    notes = {each.pk: each.note for each in made}
    return {
        "number": number,
        "booking": booking,
        "offers": [(notes[first], list(times)) for first, times in standing],
        "past": [each for each in made if not each.is_open(now)],
    }


@button
def offer_suggested(request: HttpRequest, pk: int, leg: int) -> HttpResponse:
    get_object_or_404(Match, pk=pk)
    if not (form := SuggestedForm(request.POST)).is_valid():
        raise Refused(str(form.errors["at"][0]))
    proposals.offer(pk, me(request).pk, leg, form.cleaned_data["at"], "", timezone.now())
    return _onwards(pk)


@button
@organiser_required
def remind_all(request: HttpRequest) -> None:
    if count := chasing.remind_all(me(request), timezone.now()):
        text = ngettext("%d reminder has been sent.", "%d reminders have been sent.", count)
        messages.success(request, text % count)
    else:
        messages.info(request, _("Everyone who can be reminded has been, in the last six hours."))


@button
def propose_now(request: HttpRequest, pk: int, leg: int) -> HttpResponse:
    get_object_or_404(Match, pk=pk)
    proposals.propose(pk, me(request).pk, leg, None, "", timezone.now())
    return _onwards(pk)


@button
def answer(
    request: HttpRequest, pk: int, action: Callable[[int, int, datetime], None]
) -> HttpResponse:
    action(pk, me(request).pk, timezone.now())
    proposal = get_object_or_404(Proposal, pk=pk)
    match = proposal.booking.match
    return redirect(match if proposal.is_now and not match.is_booked else match.times_url)


@button
def press(
    request: HttpRequest, pk: int, action: Callable[[int, int, datetime], None]
) -> HttpResponse:
    action(get_object_or_404(Match, pk=pk).pk, me(request).pk, timezone.now())
    return _onwards(pk)


def _onwards(match_id: int) -> HttpResponse:
    """To the board, if that press has started the game."""
    match = Match.objects.get(pk=match_id)
    is_on = match.is_playing and match.leg and not match.is_between_legs
    return redirect(match if is_on else match.times_url)


@organiser_required
def set_time(request: HttpRequest, pk: int, leg: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=pk, official=False)
    return ask_for_time(request, match, leg, lambda at, now: proposals.set_time(pk, leg, at, now))


def ask_for_time(
    request: HttpRequest, match: Match, leg: int, store: Callable[[datetime, datetime], None]
) -> HttpResponse:
    form = TimeForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            store(form.cleaned_data["at"], timezone.now())
            return redirect(match.times_url)
    return render(request, "play/set_time.html", {"match": match, "leg": leg, "form": form})


@login_required
def appeal(request: HttpRequest, pk: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=pk, participants__member=me(request))
    form = AppealForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            appeals.appeal(pk, me(request), form.cleaned_data["note"], timezone.now())
            return redirect(match.times_url)
    return render(request, "play/appeal.html", {"match": match, "form": form})


@button
@organiser_required
def overturn(request: HttpRequest, pk: int) -> HttpResponse:
    appeals.overturn(get_object_or_404(Match, pk=pk, official=False).pk, timezone.now())
    return redirect("match-times", pk)


@button
@organiser_required
def uphold(request: HttpRequest, pk: int) -> HttpResponse:
    appeals.uphold(get_object_or_404(Match, pk=pk, official=False).pk, timezone.now())
    return redirect("match-times", pk)

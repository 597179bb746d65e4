"""Answering one offer by its signed link, without signing in."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.notices.links import read_answer_token
from games.play.actions import proposals
from games.play.models import Participant, Proposal
from games.play.queries import times_offered
from games.play.suggestions import other_matches
from games.players.models import Member
from games.players.web import club_of
from games.rules.errors import Refused


@never_cache
def answer_by_link(request: HttpRequest, token: str) -> HttpResponse:
    member_id, offer_id = read_answer_token(token) or (0, 0)
    offered = list(times_offered(offer_id).select_related("booking__match", "by__member"))
    if not offered:
        raise Http404
    booking, now, refusal = offered[0].booking, timezone.now(), ""
    own = get_object_or_404(
        Participant, match=booking.match, member=member_id, member__status=Member.Status.ACTIVE
    )
    if request.method == "POST":
        try:
            _answer(request.POST.get("time", ""), offered, member_id)
            return redirect(request.path)
        except Refused as error:
            refusal = str(error)
    elif request.user == own.member:
        return redirect(booking.match.times_url)
    clashes, overtaken = other_matches(offered, booking.match.read_players())
    context = {
        "clashes": clashes[own.position],
        "overtaken": overtaken,
        "match": booking.match,
        "booking": booking,
        "own": own,
        "first": offered[0],
        "times": [each for each in offered if each.is_open(now)],
        "agreed": next((each for each in offered if each.status == Proposal.Status.AGREED), None),
        "refusal": refusal,
    }
    with timezone.override(own.member.zone_in(club_of(request))):
        return render(request, "play/answer.html", context)


def _answer(choice: str, offered: list[Proposal], member_id: int) -> None:
    if choice == "none":
        proposals.decline_offer(offered[0].pk, member_id, timezone.now())
    elif chosen := next((each for each in offered if str(each.pk) == choice), None):
        proposals.accept(chosen.pk, member_id, timezone.now())
    else:
        raise Refused(_("That time is no longer on offer."), "gone")

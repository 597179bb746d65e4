"""The list of members, and what organisers do with it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.players.actions import roster
from games.players.actions.accounts import reset_path
from games.players.actions.club import save_club
from games.players.forms import ClubForm, InvitationForm
from games.players.models import NAME_LENGTH, Club, Invitation, Member
from games.players.paging import page_number, page_of
from games.players.web import (
    go_back,
    me,
    organiser_required,
    posted,
    shareable_url,
)


def members(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("q", "").strip()[:NAME_LENGTH]
    context = {
        "q": search,
        "page_number": page_number(request),
        "may_challenge": getattr(request.user, "is_approved", False),
    }
    return render(request, "players/members.html", context)


@require_POST
@organiser_required
def approve(request: HttpRequest, pk: int) -> HttpResponse:
    roster.approve(get_object_or_404(Member, pk=pk), me(request))
    return go_back(request)


@require_POST
@organiser_required
def decline(request: HttpRequest, pk: int) -> HttpResponse:
    roster.decline(get_object_or_404(Member, pk=pk), me(request))
    return go_back(request)


@require_POST
@organiser_required
def set_organiser(request: HttpRequest, pk: int, is_organiser: bool) -> HttpResponse:
    member = get_object_or_404(Member, pk=pk)
    roster.set_organiser(member, is_organiser, me(request))
    news = _("%(name)s is now an organiser.") if is_organiser else _("%(name)s has stepped down.")
    messages.success(request, news % {"name": member})
    return redirect(member)


@organiser_required
def reset_link(request: HttpRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=pk, login__isnull=False)
    context = {"member": member, "link": shareable_url(request, reset_path(member))}
    return render(request, "players/reset_link.html", context)


@organiser_required
def invitations(request: HttpRequest) -> HttpResponse:
    form = InvitationForm(posted(request))
    if form.is_valid():
        roster.invite(**form.cleaned_data, by=me(request), now=timezone.now())
        return redirect("invitations")
    usable = Invitation.objects.usable(timezone.now()).filter(claim=None).order_by("-pk")
    return render(request, "players/invitations.html", {"form": form, "invitations": usable})


@organiser_required
def claim_slips(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    if request.method == "POST":
        roster.invite_all_to_claim(me(request), now)
        return redirect("claim-slips")
    claims = Invitation.objects.usable(now).exclude(claim=None).select_related("claim")
    context = {
        # The latest first, so that one made for someone at the desk is on top.
        "page": page_of(request, claims.order_by("-expires_at", "claim__plain_name"), 60),
        "left_out": roster.without_a_way_in(now).count(),
    }
    return render(request, "players/claim_slips.html", context)


@require_POST
@organiser_required
def invite_to_claim(request: HttpRequest, pk: int) -> HttpResponse:
    roster.invite_to_claim(get_object_or_404(Member, pk=pk), me(request), timezone.now())
    return redirect("claim-slips")


@require_POST
@organiser_required
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    invitation = get_object_or_404(Invitation, pk=pk)
    roster.revoke(invitation, me(request))
    return redirect("claim-slips" if invitation.claim_id else "invitations")


@organiser_required
def club_settings(request: HttpRequest) -> HttpResponse:
    form = ClubForm(posted(request), instance=Club.objects.get())
    if form.is_valid():
        save_club(form.instance, me(request))
        messages.success(request, _("The club’s settings are saved."))
        return redirect("desk")
    return render(request, "players/club_settings.html", {"form": form})

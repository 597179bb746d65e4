"""Setting up, signing up and in, and one's own details."""

from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.live.publish import recheck_sessions
from games.players import limits, namesakes
from games.players.actions import accounts
from games.players.actions.club import found_club, require_setup_token
from games.players.forms import AccountForm, ClubForm, SignInForm, SignUpForm
from games.players.models import Invitation, Member
from games.players.permissions import Forbidden
from games.players.web import browser_zone, me, posted, redirect_if_local, refusals_on


def set_up(request: HttpRequest, token: str) -> HttpResponse:
    require_setup_token(token)
    club_form = ClubForm(
        posted(request), prefix="club", initial={"time_zone": "UTC", "language": get_language()}
    )
    # The desk suggests drawn starts once a club needs them.
    del club_form.fields["usual_start"], club_form.fields["seen"]
    form = SignUpForm(posted(request))
    if club_form.is_valid() and form.is_valid():
        with refusals_on(form):
            auth.login(request, found_club(club_form.instance, **form.cleaned_data))
            return redirect("desk")
    return render(
        request, "players/set_up.html", {"club_form": club_form, "form": form, "token": token}
    )


def sign_up(request: HttpRequest, token: str = "") -> HttpResponse:
    if request.user.is_authenticated:
        return redirect_if_local(request, request.GET.get("next"))
    now = timezone.now()
    invitation = Invitation.objects.usable(now).filter(token=token).first()
    if token and invitation is None:
        raise Forbidden(_("This invitation has been used or has expired. Ask for a new one."))
    claim = invitation.claim if invitation else None
    form = SignUpForm(
        posted(request), initial={"name": claim.name, "email": claim.email} if claim else {}
    )
    if form.is_valid():
        with refusals_on(form):
            limits.SIGN_UPS_FROM_AN_ADDRESS.count(limits.address_of(request))
            member = accounts.sign_up(
                **form.cleaned_data, now=now, invitation=token, time_zone=browser_zone(request)
            )
            auth.login(request, member)
            if any(newcomer == member for _record, newcomer in namesakes.unclaimed(now)):
                text = _(
                    "The club already has a record in this name. If it is yours, an organiser "
                    "can add its results to your account."
                )
                messages.info(request, text)
            return redirect_if_local(request, request.GET.get("next"))
    return render(
        request, "players/sign_up.html", {"form": form, "invited": bool(token), "claim": claim}
    )


sign_in = auth_views.LoginView.as_view(
    template_name="players/sign_in.html", form_class=SignInForm, redirect_authenticated_user=True
)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    member_id = request.user.pk
    auth.logout(request)
    if member_id:
        recheck_sessions(member_id)
    return redirect("home")


@login_required
def account(request: HttpRequest) -> HttpResponse:
    # A copy, so that a refused name doesn't show in the page's header.
    member = Member.objects.get(pk=me(request).pk)
    form = AccountForm(posted(request), initial=vars(member))
    if form.is_valid():
        with refusals_on(form):
            accounts.change_details(member, **form.cleaned_data)
            messages.success(request, _("Your details are saved."))
            return redirect("account")
    return render(request, "players/account.html", {"form": form})

"""Changing a password, and resetting a forgotten one."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from games.live.publish import recheck_sessions
from games.players import limits
from games.players.actions.accounts import reset_path
from games.players.backends import logins_matching
from games.players.forms import ForgottenPasswordForm
from games.players.models import Club
from games.players.tasks import deliver_mail
from games.players.web import posted, shareable_url


def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenPasswordForm(posted(request))
    if settings.MAIL_CONFIGURED and form.is_valid():
        club = Club.objects.get()
        for member in logins_matching(form.cleaned_data["who"]):
            if member.email and member.is_active:
                # In silence, since a refusal would tell who is a member.
                with suppress(limits.TooOften):
                    limits.RESET_MAILS.count(member.pk)
                    link = shareable_url(request, reset_path(member))
                    context = {"member": member, "club": club, "link": link}
                    body = render_to_string("players/reset_mail.txt", context)
                    subject = _("Reset your password at %(club)s") % {"club": club}
                    deliver_mail.delay(member.email, subject, body)
        messages.success(request, _("If we have an email for that member, a link is on its way."))
        return redirect("sign-in")
    context = {"form": form, "mail_configured": settings.MAIL_CONFIGURED}
    return render(request, "players/password_forgotten.html", context)


class EndsOtherSessions:
    request: HttpRequest
    template_name: str | None = "players/password_set.html"
    success_url: Any = reverse_lazy("home")

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)  # type: ignore[misc]
        recheck_sessions(form.user.pk)
        messages.success(self.request, _("Your new password is set."))
        return response


class SetPassword(EndsOtherSessions, auth_views.PasswordResetConfirmView):
    post_reset_login = True


class ChangePassword(EndsOtherSessions, auth_views.PasswordChangeView):
    extra_context = {"validlink": True}

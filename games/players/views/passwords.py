"""Changing a password, and setting one from a reset link."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.http import HttpRequest, HttpResponse
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from games.live.publish import recheck_sessions
from games.players.signals import password_changed


class EndsOtherSessions:
    request: HttpRequest
    template_name: str | None = "players/password_set.html"
    success_url: Any = reverse_lazy("home")

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)  # type: ignore[misc]
        recheck_sessions(form.user.pk)
        password_changed.send(type(self), member=form.user, request=self.request)
        messages.success(self.request, _("Your new password is set."))
        return response


class SetPassword(EndsOtherSessions, auth_views.PasswordResetConfirmView):
    post_reset_login = True


class ChangePassword(EndsOtherSessions, auth_views.PasswordChangeView):
    extra_context = {"validlink": True}

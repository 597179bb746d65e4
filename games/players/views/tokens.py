from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from games.players.actions import tokens
from games.players.forms import TokenForm
from games.players.models import Member
from games.players.web import button, me, posted, refusals_on


@never_cache
@login_required
def manage(request: HttpRequest) -> HttpResponse:
    form, secret = TokenForm(posted(request)), ""
    if form.is_valid():
        with refusals_on(form):
            secret = tokens.issue(me(request), **form.cleaned_data, now=timezone.now())
            form = TokenForm()
    return render(request, "players/tokens.html", {"form": form, "secret": secret})


@button
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    tokens.revoke(me(request), pk)
    return redirect("tokens")


@button
def mark(request: HttpRequest, pk: int, is_program: bool) -> None:
    tokens.mark_as_program(get_object_or_404(Member, pk=pk), is_program, me(request))

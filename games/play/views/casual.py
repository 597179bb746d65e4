from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.play.actions import casual
from games.play.forms.casual import CasualResultForm
from games.play.queries import casual_results
from games.players.web import go_back, me, posted, refusals_on


@login_required
def record(request: HttpRequest) -> HttpResponse:
    form = CasualResultForm(posted(request), me(request))
    if form.is_valid():
        with refusals_on(form):
            casual.record(by=me(request), now=timezone.now(), **form.cleaned_data)
            messages.success(request, _("Recorded. It counts once an opponent confirms it."))
            return redirect("casual-result")
    waiting = (
        casual_results() if me(request).is_organiser else casual_results().filter(by=me(request))
    )
    return render(request, "play/casual.html", {"form": form, "waiting": waiting})


@require_POST
@login_required
def confirm(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect(casual.confirm(pk, me(request)))


@require_POST
@login_required
def reject(request: HttpRequest, pk: int) -> HttpResponse:
    casual.reject(pk, me(request))
    return go_back(request)

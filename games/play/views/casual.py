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
    doubt = form.doubt() if form.is_valid() else ""
    if form.is_valid() and not doubt:
        with refusals_on(form):
            if form.by != me(request):
                sent = dict(form.cleaned_data)
                players = [form.by, *sent.pop("opponents")]
                match = casual.record_for(
                    players=players, **sent, by=me(request), now=timezone.now()
                )
                messages.success(request, _("Recorded and rated: %(match)s.") % {"match": match})
                return redirect("casual-result")
            result = casual.record(by=me(request), now=timezone.now(), **form.cleaned_data)
            if result.match:
                text = _("%(name)s had recorded this match too, so it is now confirmed, once.")
                messages.success(request, text % {"name": result.by})
                return redirect(result.match)
            text = _("Recorded. It counts once an opponent confirms it.")
            if result.needs_an_organiser:
                text = _("Recorded. It counts once an organiser other than you confirms it.")
            messages.success(request, text)
            return redirect("casual-result")
    waiting = (
        casual_results() if me(request).is_organiser else casual_results().filter(by=me(request))
    )
    return render(request, "play/casual.html", {"form": form, "waiting": waiting, "doubt": doubt})


@require_POST
@login_required
def confirm(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect(casual.confirm(pk, me(request)))


@require_POST
@login_required
def reject(request: HttpRequest, pk: int) -> HttpResponse:
    casual.reject(pk, me(request))
    return go_back(request)

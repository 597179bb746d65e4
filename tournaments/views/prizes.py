"""The prize lists of events and series, and their certificates."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from games.players.web import me, organiser_required, posted, refusals_on
from tournaments.actions.prizes import set_event_prizes, set_series_prizes
from tournaments.forms.prizes import PrizesForm
from tournaments.models import Series, Tournament
from tournaments.queries.prizes import stored

Owner = type[Tournament] | type[Series]


@organiser_required
def edit(request: HttpRequest, slug: str, model: Owner) -> HttpResponse:
    owner = _owner(model, slug)
    form = PrizesForm(posted(request), owner)
    if form.is_valid():
        sent = owner.pk, form.prizes(), form.cleaned_data["one_each"], me(request)
        with refusals_on(form):
            if isinstance(owner, Series):
                set_series_prizes(*sent)
            else:
                set_event_prizes(*sent, timezone.now())
            return redirect(request.path if "more" in request.POST else owner)
    return render(request, "prizes/edit.html", {"owner": owner, "form": form})


def certificates(request: HttpRequest, slug: str, model: Owner) -> HttpResponse:
    owner = _owner(model, slug)
    rows = [row for row in stored(owner.prizes.all()) if row.awards and not row.reason.is_taken_in]
    return render(request, "prizes/certificates.html", {"owner": owner, "rows": rows})


def _owner(model: Owner, slug: str) -> Tournament | Series:
    return get_object_or_404(model.objects.all(), slug=slug)  # type: ignore[return-value]

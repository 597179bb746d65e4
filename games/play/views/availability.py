from datetime import date, timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.play.actions.availability import set_availability
from games.play.forms.availability import AvailabilityForm
from games.play.models import Availability
from games.players.web import me, posted, redirect_if_local, refusals_on
from games.rules.availability import DAYTIME

WEEKS_SHOWN = 6


@login_required
def availability(request: HttpRequest) -> HttpResponse:
    form = AvailabilityForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            sent = form.cleaned_data
            set_availability(me(request), sent["hours"], sent["away"], timezone.now())
            messages.success(request, _("Your week is saved."))
            back = request.GET.get("next")
            return redirect_if_local(request, back) if back else redirect("availability")
    stored = Availability.objects.filter(member=me(request)).first() or Availability()
    today = timezone.localdate()
    hours, away = stored.hours, set(map(date.fromisoformat, stored.days_away))
    if form.is_bound:
        hours, away = form.cleaned_data.get("hours", []), set(form.cleaned_data.get("away", []))
    monday = today - timedelta(today.weekday())
    weeks = [[monday + timedelta(7 * w + day) for day in range(7)] for w in range(WEEKS_SHOWN)]
    rows = {hour: [(day, 24 * day.weekday() + hour) for day in weeks[0]] for hour in range(24)}
    context = {
        "form": form,
        "hours": set(hours),
        "by_day": [(hour, cells) for hour, cells in rows.items() if hour in DAYTIME],
        "by_night": [
            (hour % 24, rows[hour % 24]) for hour in range(DAYTIME.stop, 24 + DAYTIME.start)
        ],
        "has_nights": any(each % 24 not in DAYTIME for each in hours),
        "today": today,
        "weeks": weeks,
        "away": away,
        "away_later": sorted(day for day in away if day > weeks[-1][-1]),
        "zone": timezone.get_current_timezone(),
    }
    return render(request, "play/availability.html", context)

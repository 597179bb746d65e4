from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.notices.actions import account_mail, news, preferences, telling
from games.notices.forms import NewsForm, SeenForm
from games.notices.kinds import Topic
from games.notices.models import NewsItem
from games.notices.queries import preferences_of
from games.notices.tasks import send_mail
from games.players.forms import ForgottenPasswordForm
from games.players.paging import page_of
from games.players.web import button, me, organiser_required, posted, shareable_url


@login_required
def notices(request: HttpRequest) -> HttpResponse:
    page = page_of(request, me(request).notices.filter(is_shown=True), 30)
    has_unseen = page and me(request).notices.filter(is_shown=True, is_seen=False).exists()
    return render(request, "notices/list.html", {"page": page, "has_unseen": has_unseen})


@button
def seen(request: HttpRequest) -> HttpResponse:
    form = SeenForm(request.POST)
    if form.is_valid():
        telling.mark_seen(me(request), **form.cleaned_data)
    return HttpResponse(status=204 if form.is_valid() else 400)


@login_required
def choose(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        preferences.choose(me(request), request.POST.getlist("site"), request.POST.getlist("mail"))
        messages.success(request, _("Your choices are saved."))
        return redirect("notice-settings")
    context = {
        "topics": Topic.choices,
        "chosen": preferences_of(me(request)),
        "mail_configured": settings.MAIL_CONFIGURED,
    }
    return render(request, "notices/settings.html", context)


@button
def set_feed(request: HttpRequest, is_on: bool) -> None:
    preferences.set_feed(me(request), is_on)


def forgotten_password(request: HttpRequest) -> HttpResponse:
    form = ForgottenPasswordForm(posted(request))
    if settings.MAIL_CONFIGURED and form.is_valid():
        site = shareable_url(request, "")
        account_mail.ask_for_a_way_in(form.cleaned_data["who"], site, timezone.now())
        send_mail.delay()
        messages.success(request, _("If we have an email for that member, a link is on its way."))
        return redirect("sign-in")
    context = {"form": form, "mail_configured": settings.MAIL_CONFIGURED}
    return render(request, "players/password_forgotten.html", context)


def all_news(request: HttpRequest) -> HttpResponse:
    return render(
        request, "notices/news.html", {"page": page_of(request, NewsItem.objects.all(), 20)}
    )


def news_item(request: HttpRequest, pk: int) -> HttpResponse:
    item = get_object_or_404(NewsItem, pk=pk)
    return render(request, "notices/news.html", {"page": [item], "item": item})


@organiser_required
def write_news(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    form = NewsForm(posted(request), instance=get_object_or_404(NewsItem, pk=pk) if pk else None)
    if form.is_valid():
        news.post(form.instance, me(request), timezone.now())
        return redirect("news")
    return render(request, "notices/write.html", {"form": form})


@button
@organiser_required
def remove_news(request: HttpRequest, pk: int) -> HttpResponse:
    news.remove(get_object_or_404(NewsItem, pk=pk), me(request))
    return redirect("news")

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from games.notices.actions import news
from games.notices.forms import NewsForm
from games.notices.models import NewsItem
from games.players.paging import page_of
from games.players.web import button, me, organiser_required, posted, refusals_on


def all_news(request: HttpRequest) -> HttpResponse:
    page = page_of(request, NewsItem.objects.seen_by(request.user), 20)
    return render(request, "notices/news.html", {"page": page})


def news_item(request: HttpRequest, pk: int) -> HttpResponse:
    shown = NewsItem.objects.seen_by(request.user).filter(pk=pk)
    if not (request.user.is_authenticated or shown):
        return redirect_to_login(request.path)
    item = get_object_or_404(shown)
    return render(request, "notices/news.html", {"page": [item], "item": item})


@organiser_required
def write_news(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    item = get_object_or_404(NewsItem, pk=pk) if pk else None
    to = {} if item else {"audience": request.GET.get("to", "")}
    form = NewsForm(posted(request), instance=item, initial=to)
    if form.is_valid():
        with refusals_on(form):
            if item or not news.is_repeat(form.instance, timezone.now()):
                news.post(form.instance, me(request), timezone.now())
            return redirect("news")
    return render(request, "notices/write.html", {"form": form})


@button
@organiser_required
def remove_news(request: HttpRequest, pk: int) -> HttpResponse:
    news.remove(get_object_or_404(NewsItem, pk=pk), me(request))
    return redirect("news")

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from games.notices import web_push
from games.notices.actions import account_mail, preferences, subscriptions, telling
from games.notices.forms import SeenForm, SubscriptionForm
from games.notices.kinds import Topic
from games.notices.links import read_unsubscribe_token
from games.notices.queries import preferences_of
from games.notices.tasks import send_mail
from games.players.forms import ForgottenPasswordForm
from games.players.models import Member
from games.players.paging import page_of
from games.players.web import button, me, posted, shareable_url
from games.rules.errors import Refused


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
        site, mail, push = map(request.POST.getlist, ("site", "mail", "push"))
        preferences.choose(me(request), site, mail, push if "has_push" in request.POST else None)
        messages.success(request, _("Your choices are saved."))
        return redirect("notice-settings")
    context = {
        "topics": Topic.choices,
        "chosen": preferences_of(me(request)),
        "mail_configured": settings.MAIL_CONFIGURED,
        "is_pushed_here": me(request).subscriptions.filter(
            pk=request.session.get(subscriptions.SESSION_KEY, 0)
        ),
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


@csrf_exempt
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A mail program posts here with no session. Opening it changes nothing."""
    member_id, topic, for_guardian = read_unsubscribe_token(token) or (0, "", False)
    member = get_object_or_404(Member.objects.exclude(status=Member.Status.LEFT), pk=member_id)
    if request.method == "POST":
        preferences.set_mail(member, topic, "again" in request.POST, for_guardian)
    chosen = preferences_of(member)
    is_off = topic in (chosen.not_to_guardian if for_guardian else chosen.not_by_mail)
    context = {"topic": Topic(topic).label, "is_off": is_off}
    return render(request, "notices/unsubscribe.html", context)


@button
def push_on(request: HttpRequest) -> None:
    if not (form := SubscriptionForm(request.POST)).is_valid():
        raise Refused(_("The browser’s keys cannot be read."))
    made = subscriptions.subscribe(me(request), **form.cleaned_data, now=timezone.now())
    request.session[subscriptions.SESSION_KEY] = made.pk
    messages.success(request, _("This device will get your notices."))


@button
def push_off(request: HttpRequest) -> None:
    subscriptions.unsubscribe(request)


@button
def push_key(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"key": web_push.public_key_of(subscriptions.private_key())})

from collections.abc import Sequence

from django.conf import settings
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.notices.actions.account_mail import invite_by_mail, not_yet_invited
from games.players.models import Member
from games.players.paging import page_of
from games.players.web import (
    button,
    club_of,
    me,
    organiser_required,
    posted,
    refusals_on,
    shareable_url,
)
from games.ratings.queries import all_ladders, ladders_played_on
from sheepclub.membership import editing, register
from sheepclub.membership.register_forms import BulkForm, FilterForm, MemberForm

NAMES_LISTED = 10
FIXED_CHANGES: dict[str, dict[str, object]] = {
    "no-team": {"team": ""},
    "member": {"is_guest": False},
    "guest": {"is_guest": True},
}


@organiser_required
def members(request: HttpRequest) -> HttpResponse:
    filters, bulk = FilterForm(request.GET), BulkForm(posted(request), auto_id="bulk_%s")
    found = register.listed().none()
    if filters.is_valid():
        found = register.found(club_of(request), **filters.cleaned_data)
    if bulk.is_valid():
        with refusals_on(bulk):
            sent = bulk.cleaned_data
            _do(request, list(found if sent["everyone"] else sent["member"]), bulk)
            return redirect(request.get_full_path())
    page = page_of(request, found)
    invited = register.listed().exclude(invited_at=None)
    context = {
        "filters": filters,
        "form": bulk,
        "ticked": [
            int(each)
            for each in request.POST.getlist("member")
            if each.isdecimal() and len(each) < 10
        ],
        "page": page,
        "rows": register.rows_of(page),
        "count": found.count(),
        "teams": register.team_names(),
        "to_invite": not_yet_invited(timezone.now()).count(),
        "can_mail": settings.MAIL_CONFIGURED,
        **invited.aggregate(invited=Count("pk"), claimed=Count("pk", filter=~Q(login=None))),
    }
    return render(request, "register/list.html", context)


def _do(request: HttpRequest, chosen: Sequence[Member], form: BulkForm) -> None:
    sent, by, now = form.cleaned_data, me(request), timezone.now()
    if (do := sent["do"]) == "invite":
        return _invite(request, chosen)
    if do in ("put-in", "take-out"):
        editing.set_category(chosen, sent["category"], do == "put-in", by)
    else:
        editing.change_all(chosen, FIXED_CHANGES.get(do) or {do: sent[do]}, by, now)
    text = ngettext("Done for %(count)d person.", "Done for %(count)d people.", len(chosen))
    messages.success(request, text % {"count": len(chosen)})
    if do == "rating" and (played := ladders_played_on([each.pk for each in chosen])):
        names = [str(each) for each in chosen if each.pk in played]
        listed = ", ".join(names[:NAMES_LISTED]) + "…" * (len(names) > NAMES_LISTED)
        text = _("It has no effect on the ladders where these have results: %(names)s")
        messages.info(request, text % {"names": listed})
    return None


@button
def invite(request: HttpRequest) -> None:
    _invite(request, None)


def _invite(request: HttpRequest, chosen: Sequence[Member] | None) -> None:
    count = invite_by_mail(chosen, shareable_url(request, ""), me(request), timezone.now())
    text = ngettext(
        "%(count)d invitation is on its way.", "%(count)d invitations are on their way.", count
    )
    messages.success(
        request, text % {"count": count} if count else _("They have just been invited.")
    )


@organiser_required
def edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    member = get_object_or_404(register.listed(), pk=pk) if pk else None
    form = MemberForm(posted(request), member)
    if form.is_valid():
        with refusals_on(form):
            saved = editing.save_member(pk, form.changes(), me(request), timezone.now())
            messages.success(request, _("%(name)s is saved.") % {"name": saved})
            return redirect("member-new" if "another" in request.POST else "register")
    played = ladders_played_on([pk or 0]).get(pk or 0, [])
    context = {
        "form": form,
        "member": member,
        "teams": register.team_names(),
        "played": played,
        "is_all_played": len(played) == len(all_ladders()),
    }
    return render(request, "register/edit.html", context)

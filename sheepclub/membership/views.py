from typing import Any

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from games.players.models import Member
from games.players.web import me, organiser_required, posted, refusals_on
from sheepclub.membership import merging, standing
from sheepclub.membership.own_data import data_of


class DuplicateField(forms.ModelChoiceField):
    def label_from_instance(self, member: Any) -> str:
        """Enough to tell two of one name apart."""
        login = _("has a login") if member.login else _("no login")
        return ", ".join(filter(None, [member.name, member.email, login, f"#{member.pk}"]))


class MergeForm(forms.Form):
    duplicate = DuplicateField(
        Member.objects.people().exclude(status=Member.Status.LEFT),
        label=gettext_lazy("The duplicate"),
    )


class LeaveForm(forms.Form):
    password = forms.CharField(
        label=gettext_lazy("Your password"), strip=False, widget=forms.PasswordInput
    )


@organiser_required
def merge(request: HttpRequest, pk: int) -> HttpResponse:
    kept = get_object_or_404(Member, pk=pk)
    asked = request.GET.get("duplicate", "")[:9]
    form = MergeForm(posted(request), initial={"duplicate": asked})
    if form.is_valid():
        with refusals_on(form):
            merging.merge(kept, form.cleaned_data["duplicate"], me(request))
            messages.success(request, _("The two are now one member."))
            return redirect(kept)
    other = Member.objects.people().filter(pk=asked).first() if asked.isdecimal() else None
    return render(request, "players/merge.html", {"member": kept, "other": other, "form": form})


@require_POST
@organiser_required
def suspend(request: HttpRequest, pk: int) -> HttpResponse:
    standing.suspend(get_object_or_404(Member, pk=pk), me(request), timezone.now())
    return redirect("member", pk)


@require_POST
@organiser_required
def reinstate(request: HttpRequest, pk: int) -> HttpResponse:
    standing.reinstate(get_object_or_404(Member, pk=pk), me(request))
    return redirect("member", pk)


@require_POST
@organiser_required
def anonymise(request: HttpRequest, pk: int) -> HttpResponse:
    standing.anonymise(get_object_or_404(Member, pk=pk), me(request), timezone.now())
    return redirect("member", pk)


@login_required
def leave(request: HttpRequest) -> HttpResponse:
    form = LeaveForm(posted(request))
    if form.is_valid() and not me(request).check_password(form.cleaned_data["password"]):
        form.add_error("password", _("That is not your password."))
    elif form.is_valid():
        with refusals_on(form):
            standing.anonymise(Member.objects.get(pk=me(request).pk), me(request), timezone.now())
            auth.logout(request)
            messages.success(request, _("You have left the club, and your details are erased."))
            return redirect("sign-in")
    return render(request, "players/leave.html", {"form": form})


@login_required
def own_data(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="my-data.json"'}
    return JsonResponse(data_of(me(request)), json_dumps_params={"indent": 1}, headers=headers)

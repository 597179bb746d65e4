from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.players.models import Member
from games.players.namesakes import lookalikes
from games.players.web import button, me, organiser_required
from tournaments.actions import drafts, entries, replies, striking_out, wishes
from tournaments.actions.eligibility import outside_category
from tournaments.forms.desk import (
    BotsForm,
    EntrantForm,
    EntryForm,
    PairForm,
    RegisterForm,
    SeveralForm,
    WalkInForm,
    cleaned,
)
from tournaments.models import Entry, KeptApart, Tournament
from tournaments.queries.club_nights import expected
from tournaments.queries.history import History
from tournaments.views.common import at_the_desk, with_tournament


@at_the_desk
def players(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if tournament.team_boards:
        return redirect("teams", tournament.slug)
    field = list(tournament.entries.select_related("member").prefetch_related("bye_requests"))
    paired = tournament.rounds.count()
    apart = KeptApart.objects.filter(one__tournament=tournament)
    others = list(Member.objects.active().exclude(entries__tournament=tournament))
    names = Counter(each.plain_name for each in others)
    context = {
        "tournament": tournament,
        "entries": sorted(field, key=lambda entry: entry.member.plain_name),
        "waiting": [entry for entry in field if entry.status == Entry.Status.WAITING],
        "playing": sum(entry.is_playing for entry in field),
        "checked_in": sum(entry.is_playing and entry.checked_in for entry in field),
        "others": others,
        "can_enter": [each for each in others if tournament.can_seat(each)],
        "outside": outside_category(tournament, [each.member for each in field]),
        "teams": sorted({each.team for each in field if each.team}),
        "namesakes": {name for name, count in names.items() if count > 1},
        "apart": apart.select_related("one__member", "other__member"),
        "paired": paired,
        "takes_entries": tournament.takes_entries(paired),
        "is_checking_in": (is_checking_in := tournament.is_checking_in(paired)),
        "expected": expected(tournament, paired),
        "to_check_in": [each for each in field if is_checking_in and not each.checked_in],
        "can_pair": tournament.system.has_rounds
        and not tournament.rounds.filter(ended_at=None).exists(),
        "can_strike_out": _can_strike_out(tournament, field),
        "swiss_to_come": tournament.swiss_rounds_after(paired),
    }
    return render(request, "tournaments/players.html", context)


def _can_strike_out(tournament: Tournament, field: list[Entry]) -> list[Entry]:
    if not tournament.system.cycles or tournament.status == Tournament.Status.CANCELLED:
        return []
    history = History(tournament)
    return [
        each
        for each in field
        if not (history.knockout_rounds or striking_out.why_not_strike_out(history, each))
    ]


def _sent(request: HttpRequest) -> dict[str, Any]:
    sent = cleaned(EntryForm(request.POST))
    return sent | {"member": sent["member"] or me(request)}


@button
@with_tournament
def join(request: HttpRequest, tournament: Tournament, past_limit: bool = False) -> None:
    entries.join(tournament.pk, _sent(request)["member"], me(request), timezone.now(), past_limit)


@button
@at_the_desk
def join_several(request: HttpRequest, tournament: Tournament) -> None:
    sent, now = cleaned(SeveralForm(request.POST)), timezone.now()
    entries.join_several(tournament.pk, sent["member"], me(request), now, sent["is_exception"])


@button
@with_tournament
def walk_in(request: HttpRequest, tournament: Tournament) -> None:
    sent, now = cleaned(WalkInForm(request.POST)), timezone.now()
    entry = entries.walk_in(tournament.pk, by=me(request), now=now, **sent)
    text = _("%(name)s is in.") if entry.is_playing else _("%(name)s is on the waiting list.")
    text %= {"name": entry}
    if tournament.is_checking_in(tournament.rounds.count()):
        text += " " + _("They are checked in.")
    if entry.member.joined_at == now:
        news = _("They are a new guest.") if entry.member.is_guest else _("They are a new member.")
        text += " " + news
        for _typed, near in lookalikes([sent["name"]]):
            text += " " + _("Did you mean %(name)s?") % {"name": near}
    messages.success(request, text)


@button
@with_tournament
def leave(request: HttpRequest, tournament: Tournament) -> None:
    entries.leave(tournament.pk, _sent(request)["member"], me(request), timezone.now())


@button
@organiser_required
@with_tournament
def strike_out(request: HttpRequest, tournament: Tournament, is_struck: bool) -> None:
    member = cleaned(EntrantForm(request.POST))["member"]
    striking_out.strike_out(tournament.pk, member, is_struck, me(request), timezone.now())


@button
@with_tournament
def check_in(request: HttpRequest, tournament: Tournament, is_here: bool) -> None:
    entries.check_in(tournament.pk, _sent(request)["member"], is_here, me(request), timezone.now())


@button
@with_tournament
def reply(request: HttpRequest, tournament: Tournament, is_coming: bool) -> None:
    replies.reply(tournament.pk, me(request), is_coming, timezone.now())


@button
@at_the_desk
def take_register(request: HttpRequest, tournament: Tournament) -> HttpResponse | None:
    sent = cleaned(RegisterForm(request.POST))
    here, was = set(sent["here"]), set(sent["was"])
    come = [each for each in sent["here"] if each not in was]
    entries.take_register(tournament.pk, come, list(was - here), me(request), timezone.now())
    if "pair" not in request.POST:
        return None
    drafts.preview(tournament.pk, me(request))
    return redirect("draft", tournament.slug)


@button
@with_tournament
def request_bye(
    request: HttpRequest, tournament: Tournament, wanted: bool, number: int = 0
) -> None:
    sent = _sent(request)
    number = number or sent["round"] or 0
    wishes.request_bye(tournament.pk, sent["member"], number, wanted, me(request), timezone.now())


@button
@with_tournament
def set_team(request: HttpRequest, tournament: Tournament) -> None:
    sent = _sent(request)
    wishes.set_team(tournament.pk, sent["member"], sent["team"], me(request), timezone.now())


@button
@with_tournament
def keep_apart(request: HttpRequest, tournament: Tournament, wanted: bool) -> None:
    sent = cleaned(PairForm(request.POST))
    pair = (sent["one"], sent["other"])
    wishes.keep_apart(tournament.pk, pair, wanted, me(request), timezone.now())


@button
@organiser_required
@with_tournament
def add_bot(request: HttpRequest, tournament: Tournament) -> None:
    sent = cleaned(BotsForm(request.POST))
    for _each in range(sent["count"] or 1):
        entries.add_bot(tournament.pk, sent["bot"], me(request), timezone.now())

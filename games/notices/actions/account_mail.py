"""Mail with a way into an account. It waits as a notice, and its link is made as it is sent."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from games.notices.actions.telling import store
from games.notices.kinds import CLAIM, INVITE, RESET
from games.notices.models import Notice
from games.players import limits
from games.players.actions.accounts import reset_path
from games.players.actions.roster import INVITATION_LIFE, claim_link
from games.players.backends import logins_matching
from games.players.models import Club, Member, club_settings
from games.players.names import fold, plain
from games.players.permissions import require_approved, require_organiser
from games.rules.errors import Refused

A_SECOND_PRESS = timedelta(minutes=10)


def ask_for_a_way_in(name_or_email: str, site: str, now: datetime) -> None:
    """A reset link for a member who has a login, and their claim link for one who has none."""
    typed = name_or_email.strip()
    alike = reachable().filter(Q(plain_name=plain(typed)) | Q(email__iexact=typed))
    records = (each for each in alike if fold(typed) in (fold(each.name), fold(each.email)))
    for member in [*logins_matching(typed), *records]:
        if (member.email or member.guardian_email) and member.is_active:
            # In silence, since a refusal would tell who is a member.
            with suppress(limits.TooOften):
                limits.RESET_MAILS.count(member.pk)
                _queue([member], RESET if member.login else CLAIM, site, now)


def reachable() -> QuerySet[Member]:
    """Those who have no login, but an address of their own or a guardian's."""
    guarded = Member.objects.juniors(club_settings()).exclude(guardian_email="").values("pk")
    return Member.objects.active().filter(~Q(email="") | Q(pk__in=guarded), login=None)


def not_yet_invited(now: datetime) -> QuerySet[Member]:
    """Or whose link has run out."""
    return reachable().filter(is_guest=False).exclude(invited_at__gt=now - INVITATION_LIFE)


@transaction.atomic
def invite_by_mail(chosen: Collection[Member] | None, site: str, by: Member, now: datetime) -> int:
    """With None, all who are yet to be invited. It returns how many get a mail."""
    require_organiser(by)
    if not settings.MAIL_CONFIGURED:
        raise Refused(_("This site cannot send mail, since EMAIL_URL is not set. Print the slips."))
    Club.objects.select_for_update().get()
    wanted = not_yet_invited(now)
    if chosen is not None:
        wanted = reachable().filter(pk__in=[each.pk for each in chosen])
        for member in sorted(set(chosen) - set(wanted), key=str):
            require_approved(member)
            text = (
                _("%(name)s has a login already.") if member.login else _("%(name)s has no email.")
            )
            raise Refused(text % {"name": member})
    members = list(wanted.exclude(invited_at__gt=now - A_SECOND_PRESS))
    Member.objects.filter(pk__in=[each.pk for each in members]).update(invited_at=now)
    _queue(members, INVITE, site, now)
    return len(members)


def _queue(members: Collection[Member], kind: str, site: str, now: datetime) -> None:
    facts = {"kind": kind, "what": club_settings().name, "note": site, "path": reverse("sign-in")}
    state = {"created_at": now, "mail_due_at": now, "is_shown": False, "is_seen": True}
    store([Notice(member=each, **facts, **state) for each in members])


def is_still_wanted(notice: Notice) -> bool:
    member = notice.member
    has_got_in = member.last_login is not None and member.last_login > notice.created_at
    return member.is_active and not has_got_in and (notice.kind == RESET) == bool(member.login)


def body_of(notice: Notice, now: datetime) -> str:
    member = notice.member
    path = reset_path(member) if member.login else claim_link(member, now).get_absolute_url()
    context = {"member": member, "club": notice.what, "link": notice.note + path}
    return render_to_string(f"players/{notice.kind}_mail.txt", context)

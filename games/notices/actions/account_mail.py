"""Mail with a way into an account. It waits as a notice, and its link is made as it is sent."""

from contextlib import suppress
from datetime import datetime

from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse

from games.notices.kinds import CLAIM, RESET
from games.notices.models import Notice
from games.players import limits
from games.players.actions.accounts import reset_path
from games.players.actions.roster import claim_link
from games.players.backends import logins_matching
from games.players.models import Club, Member
from games.players.names import fold, plain


def ask_for_a_way_in(name_or_email: str, site: str, now: datetime) -> None:
    """A reset link for a member who has a login, and their claim link for one who has none."""
    typed = name_or_email.strip()
    without_login = Member.objects.active().filter(login=None).exclude(email="")
    alike = without_login.filter(Q(plain_name=plain(typed)) | Q(email__iexact=typed))
    records = (each for each in alike if fold(typed) in (fold(each.name), fold(each.email)))
    for member in [*logins_matching(typed), *records]:
        if member.email and member.is_active:
            # In silence, since a refusal would tell who is a member.
            with suppress(limits.TooOften):
                limits.RESET_MAILS.count(member.pk)
                member.notices.create(
                    kind=RESET if member.login else CLAIM,
                    what=Club.objects.get().name,
                    note=site,
                    path=reverse("sign-in"),
                    created_at=now,
                    mail_due_at=now,
                    is_shown=False,
                    is_seen=True,
                )


def is_still_wanted(notice: Notice) -> bool:
    member = notice.member
    has_got_in = member.last_login is not None and member.last_login > notice.created_at
    return member.is_active and not has_got_in and (notice.kind == RESET) == bool(member.login)


def body_of(notice: Notice, now: datetime) -> str:
    member = notice.member
    path = reset_path(member) if member.login else claim_link(member, now).get_absolute_url()
    context = {"member": member, "club": notice.what, "link": notice.note + path}
    return render_to_string(f"players/{notice.kind}_mail.txt", context)

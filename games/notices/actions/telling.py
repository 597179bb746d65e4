"""Telling members something. Call it in the transaction that makes it true, so it is told once."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings

from games.live.publish import refresh_members
from games.notices.kinds import IN_BULK, KINDS
from games.notices.models import Notice, Preferences, Push, Subscription
from games.notices.queries import leading_to
from games.players.models import Club, Member, club_settings
from games.players.queries import name_shortener

CHANCE_TO_SEE = timedelta(minutes=1)
CHANCE_TO_SEE_BEFORE_A_PUSH = timedelta(seconds=5)
KEPT_FOR = timedelta(days=60)


def tell(members: Iterable[Member], kind: str, path: str, now: datetime, **facts: Any) -> None:
    send([Notice(member=each, kind=kind, path=path, **facts) for each in members], now)


def send(drafts: Iterable[Notice], now: datetime) -> None:
    """Any number, in a fixed number of queries."""
    notices = [each for each in drafts if each.member.login and each.member.is_approved]
    members = {each.member_id for each in notices}
    choices = {each.member_id: each for each in Preferences.objects.filter(member__in=members)}
    usual, browsers = Preferences(), defaultdict(list)
    for member_id, pk in Subscription.objects.filter(member__in=members).values_list(
        "member", "pk"
    ):
        browsers[member_id].append(pk)
    for notice in notices:
        kind, chosen = KINDS[notice.kind], choices.get(notice.member_id, usual)
        notice.created_at, notice.is_shown = now, kind.topic not in chosen.not_on_site
        notice.pushed_to = () if kind.topic in chosen.not_by_push else browsers[notice.member_id]
        takes_mail = kind.topic not in chosen.not_by_mail and not notice.member.is_guest
        if settings.MAIL_CONFIGURED and takes_mail:
            notice.mail_due_at = now + CHANCE_TO_SEE if kind.is_fleeting else now
    store(notices)
    refresh_members(*members)


def store(notices: Sequence[Notice]) -> None:
    """Mail is due only to those with an address, and a junior's goes to their guardian too."""
    guarded = [each for each in notices if each.mail_due_at and each.member.guardian_email]
    club = club_settings() if guarded else None
    copies = [copy(each) for each in guarded if club and _is_copied(each.member, club)]
    for each in copies:
        each.is_for_guardian, each.is_shown, each.pushed_to = True, False, ()
    for each in notices:
        each.mail_due_at = each.mail_due_at if each.member.email else None
    if for_outsiders := [*copies, *(each for each in notices if each.member.is_guest)]:
        shorten = name_shortener()
        for each in for_outsiders:
            each.who = shorten(each.who, each.member)
    Notice.objects.bulk_create(
        each for each in (*notices, *copies) if each.is_shown or each.mail_due_at or each.pushed_to
    )
    Push.objects.bulk_create(_push(each, pk) for each in notices for pk in each.pushed_to)


def _push(notice: Notice, subscription_id: int) -> Push:
    wait = CHANCE_TO_SEE_BEFORE_A_PUSH if KINDS[notice.kind].is_fleeting else timedelta(0)
    return Push(
        subscription_id=subscription_id,
        notice_id=notice.pk,
        is_in_bulk=notice.kind in IN_BULK,
        due_at=notice.created_at + wait,
    )


def _is_copied(member: Member, club: Club) -> bool:
    return member.is_junior_in(club) and member.guardian_email.lower() != member.email.lower()


def retract(members: Collection[int], kinds: Collection[str], path: str) -> None:
    """Take back notices that are no longer true, and their mail if it has not gone."""
    Notice.objects.filter(member__in=members, kind__in=kinds, path=path).delete()


def retract_all(members: Collection[int], paths: Collection[str]) -> None:
    """Of any kind, since what they lead to has gone."""
    if Notice.objects.filter(member__in=members, path__in=paths).delete()[0]:
        refresh_members(*members)


def retract_from_organisers(kind: str, path: str) -> None:
    organisers = list(Member.objects.filter(is_organiser=True).values_list("pk", flat=True))
    retract(organisers, [kind], path)
    refresh_members(*organisers)


def lapse_at(members: Collection[int], kinds: Collection[str], paths: Collection[str]) -> None:
    """Stop counting notices that are too late to act on."""
    unseen = Notice.objects.filter(member__in=members, is_seen=False)
    unseen.filter(kind__in=kinds, path__in=paths).update(is_seen=True)


def lapse(members: Collection[int], kinds: Collection[str], what: str) -> None:
    """As `lapse_at`, but by name, which two events can share."""
    unseen = Notice.objects.filter(member__in=members, is_seen=False)
    unseen.filter(kind__in=kinds, what=what).update(is_seen=True)


def mark_seen(member: Member, up_to: int, path: str = "") -> None:
    """Those that lead to `path`, or else all."""
    unseen = member.notices.filter(is_seen=False, pk__lte=up_to)
    if (unseen.filter(leading_to(path)) if path else unseen).update(is_seen=True):
        refresh_members(member.pk)


def forget_old(now: datetime) -> None:
    Notice.objects.filter(created_at__lt=now - KEPT_FOR).delete()

"""What organisers do to the list of members."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from itertools import product

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.publish import recheck_sessions, refresh_members, refresh_pages
from games.players.models import Club, Invitation, Member
from games.players.permissions import require_approved, require_organiser
from games.players.signals import membership_changed
from games.rules.errors import Refused

INVITATION_LIFE = timedelta(days=14)


def add_member(name: str, by: Member, now: datetime) -> Member:
    """Add someone who is paired and rated but never signs in."""
    require_organiser(by)
    member = Member.without_login(name, now)
    member.save()
    refresh_pages("members")
    return member


@transaction.atomic
def approve(member: Member, by: Member, now: datetime | None = None) -> None:
    require_organiser(by)
    waiting = Member.objects.filter(pk=member.pk, status=Member.Status.PENDING)
    if waiting.update(status=Member.Status.ACTIVE):
        announce_change(member, "approved", by, now)
    refresh_members(member.pk)
    refresh_pages("members")


@transaction.atomic
def decline(member: Member, by: Member) -> None:
    require_organiser(by)
    removed, _kinds = Member.objects.filter(pk=member.pk, status=Member.Status.PENDING).delete()
    if not removed:
        raise Refused(_("%(name)s has been approved already.") % {"name": member})
    announce_change(member, "declined", by)
    recheck_sessions(member.pk)
    refresh_pages("members")


def announce_change(member: Member, change: str, by: Member, now: datetime | None = None) -> None:
    membership_changed.send(Member, member=member, change=change, by=by, now=now or timezone.now())


@transaction.atomic
def set_organiser(member: Member, is_organiser: bool, by: Member) -> None:
    require_organiser(by)
    require_approved(member)
    if is_organiser and member.is_guest:
        raise Refused(_("%(name)s is a guest. Make them a member first.") % {"name": member})
    if member.login is None:
        raise Refused(_("An organiser needs a login, and %(name)s has none.") % {"name": member})
    # Two organisers who remove each other at once must not leave the club with none.
    Club.objects.select_for_update().get()
    others = Member.objects.filter(is_organiser=True).exclude(pk=member.pk)
    if not is_organiser and not others.exists():
        raise Refused(_("The club needs an organiser. Appoint another one first."))
    if Member.objects.filter(pk=member.pk, is_organiser=not is_organiser).update(
        is_organiser=is_organiser
    ):
        announce_change(member, "appointed" if is_organiser else "dismissed", by)
    refresh_pages("members")


def invite(note: str, uses: int, by: Member, now: datetime) -> Invitation:
    require_organiser(by)
    return Invitation.objects.create(note=note, uses_left=uses, expires_at=now + INVITATION_LIFE)


def invite_to_claim(member: Member, by: Member, now: datetime) -> Invitation:
    """A link with which a member who has no login chooses one, and keeps their history."""
    require_organiser(by)
    require_approved(member)
    if member.login is not None:
        raise Refused(_("%(name)s has a login already.") % {"name": member})
    member.claims.all().delete()
    return member.claims.create(expires_at=now + INVITATION_LIFE)


def claim_link(member: Member, now: datetime) -> Invitation:
    """One that is out already is given a new life, since it may have been printed."""
    usable = Invitation.objects.usable(now).filter(claim=member)
    usable.update(expires_at=now + INVITATION_LIFE)
    return usable.first() or member.claims.create(expires_at=now + INVITATION_LIFE)


def readdress(members: Iterable[Member], changes: Mapping[str, object]) -> None:
    """Before `changes` are stored: a link that went to a wrong address must stop working."""
    moved: set[int] = set()
    corrected: set[int] = set()
    for member, name in product(members, changes.keys() & {"email", "guardian_email"}):
        if (was := getattr(member, name)) != changes[name]:
            member.invited_at = None
            (corrected if was else moved).add(member.pk)
    Member.objects.filter(pk__in=moved | corrected).update(invited_at=None)
    Invitation.objects.filter(claim__in=corrected).delete()


def without_a_way_in(now: datetime) -> QuerySet[Member]:
    invited = Invitation.objects.usable(now).exclude(claim=None).values("claim")
    return Member.objects.full().filter(login=None).exclude(pk__in=invited)


@transaction.atomic
def invite_all_to_claim(by: Member, now: datetime) -> None:
    """Links that are out stay as they are, since they may have been printed."""
    require_organiser(by)
    Club.objects.select_for_update().get()
    Invitation.objects.bulk_create(
        Invitation(claim=member, expires_at=now + INVITATION_LIFE)
        for member in without_a_way_in(now)
    )


def revoke(invitation: Invitation, by: Member) -> None:
    require_organiser(by)
    invitation.delete()

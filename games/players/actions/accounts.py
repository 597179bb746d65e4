"""Joining the club, and looking after one's own login."""

from datetime import datetime

from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError, transaction
from django.db.models import F
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.live.publish import refresh_pages
from games.players.actions.roster import announce_change
from games.players.models import Club, Invitation, Member
from games.players.names import fold, tidy
from games.rules.errors import Refused

DETAILS = ("name", "plain_name", "former_names", "login", "email", "time_zone", "language")


def sign_up(
    name: str, email: str, password: str, now: datetime, invitation: str = "", time_zone: str = ""
) -> Member:
    member = Member(name=name, email=email, joined_at=now)
    # Hashing is slow, so it stays outside the transaction, which on SQLite holds up every move.
    member.set_password(password)
    with transaction.atomic():
        club = Club.objects.get()
        if invitation:
            usable = Invitation.objects.usable(now).filter(token=invitation)
            claimed = Member.objects.active().filter(claims__in=usable, login=None).first()
            if usable.filter(claim__isnull=False).exists() and claimed is None:
                raise Refused(_("That record has been claimed already."))
            if not usable.update(uses_left=F("uses_left") - 1):
                raise Refused(_("This invitation has been used or has expired."))
            if claimed:
                rename(claimed, name)
                claimed.email, claimed.password = email, member.password
                claimed.save(update_fields=["password"])
                refresh_pages("names")
                member = claimed
        elif club.joining == Club.Joining.INVITATION:
            raise Refused(_("This club is by invitation. Ask an organiser for a link."))
        elif club.joining == Club.Joining.APPROVAL:
            member.status = Member.Status.PENDING
        member.time_zone = "" if time_zone == club.time_zone else time_zone
        member.language = get_language() or ""
        save_login(member)
        if member.status == Member.Status.PENDING:
            announce_change(member, "signed-up", member, now)
        refresh_pages("members")
    return member


def create_login(member: Member, password: str) -> Member:
    member.set_password(password)
    save_login(member)
    return member


def change_details(member: Member, name: str, email: str, time_zone: str) -> None:
    was_called = member.name
    rename(member, name)
    member.email, member.time_zone = email, time_zone
    save_login(member)
    if member.name != was_called:
        refresh_pages("members", "names")


def set_language(member: Member, language: str) -> None:
    Member.objects.filter(pk=member.pk).update(language=language)


def rename(member: Member, name: str) -> None:
    if name != member.name and member.name not in member.former_names:
        member.former_names.append(member.name)
    member.name = name


def save_login(member: Member) -> None:
    """Store a new login, or the changed details of an old one."""
    member.name = tidy(member.name)
    member.login = fold(member.name)
    others = Member.objects.filter(login__isnull=False).exclude(pk=member.pk)
    if others.filter(login=member.login).exists():
        raise Refused(
            _("A member is already called %(name)s. Sign in if that is you, or add an initial.")
            % {"name": member.name}
        )
    if member.email and others.filter(email__iexact=member.email).exists():
        raise Refused(_("Another member uses that email. Sign in, or leave the email empty."))
    try:
        with transaction.atomic():
            member.save(update_fields=DETAILS if member.pk else None)
    except IntegrityError:
        raise Refused(_("Someone has just signed up with that name or email.")) from None


def reset_path(member: Member) -> str:
    """A link that sets a new password. It works once, and expires."""
    member_id = urlsafe_base64_encode(str(member.pk).encode())
    return reverse("password-set", args=[member_id, default_token_generator.make_token(member)])

"""Joining the club, and looking after one's own login."""

from datetime import datetime

from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError, transaction
from django.db.models import F
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from games.live.publish import refresh_pages
from games.players.models import Club, Invitation, Member
from games.players.names import fold, tidy
from games.rules.errors import Refused


def sign_up(name: str, email: str, password: str, now: datetime, invitation: str = "") -> Member:
    member = Member(name=name, email=email, joined_at=now)
    # Hashing is slow, so it stays outside the transaction, which on SQLite holds up every move.
    member.set_password(password)
    with transaction.atomic():
        joining = Club.objects.get().joining
        if invitation:
            usable = Invitation.objects.usable(now).filter(token=invitation)
            claimed = Member.objects.active().filter(claims__in=usable, login=None).first()
            if usable.filter(claim__isnull=False).exists() and claimed is None:
                raise Refused(_("That record has been claimed already."))
            if not usable.update(uses_left=F("uses_left") - 1):
                raise Refused(_("This invitation has been used or has expired."))
            if claimed:
                claimed.name, claimed.email, claimed.password = name, email, member.password
                claimed.save(update_fields=["password"])
                member = claimed
        elif joining == Club.Joining.INVITATION:
            raise Refused(_("This club is by invitation. Ask an organiser for a link."))
        elif joining == Club.Joining.APPROVAL:
            member.status = Member.Status.PENDING
        save_login(member)
        refresh_pages("members")
    return member


def create_login(member: Member, password: str) -> Member:
    member.set_password(password)
    save_login(member)
    return member


def save_login(member: Member) -> None:
    """Store a new login, or the changed name and email of an old one."""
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
            member.save(
                update_fields=["name", "plain_name", "login", "email"] if member.pk else None
            )
    except IntegrityError:
        raise Refused(_("Someone has just signed up with that name or email.")) from None


def reset_path(member: Member) -> str:
    """A link that sets a new password. It works once, and expires."""
    member_id = urlsafe_base64_encode(str(member.pk).encode())
    return reverse("password-set", args=[member_id, default_token_generator.make_token(member)])
